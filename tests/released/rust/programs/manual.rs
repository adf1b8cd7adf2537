//! The blocks of Rust in the released README and manual. Each test supplies what they take as given.

#![allow(unnameable_test_items)]

use wave_core::float::{Body, Hull, HullDesc, Weight};
use wave_core::glam::{DVec3, Vec3, dvec3};
use wave_core::look::{Look, Tier};
use wave_core::mesh::Solid;
use wave_core::{Sea, SeaDesc};
use wave_gpu::{Host, Materials, Object, ObjectShape, Target, View, WaterRenderer, Whitewater};
use wave_io::Scene;
use wgpu::{TextureFormat, TextureUsages};

type Outcome = Result<(), Box<dyn std::error::Error>>;

#[test]
fn those_of_the_core_run() -> Outcome {
    // README.md
    {
        use wave_core::{Sea, SeaDesc, glam::dvec2};

        let sea = Sea::new(&SeaDesc::from_wind(9.0).seed(7))?;
        let surface = sea.at(12.5)?; // any time, past or future
        let here = surface.sample(dvec2(12.0, -3.5)); // height, normal, velocity, crest
    }
    // architecture.md
    {
        use wave_core::{glam::dvec2, shader};

        let text = "format = 1\nsea.wave = [{ wavelength = 64, amplitude = 1 }]";
        let scene = wave_io::Scene::parse(text, ".")?; // 1
        let sea = scene.build_sea(&mut |_| ())?; // 2
        let surface = sea.at(0.0)?; // 3
        let rest = dvec2(16.0, 0.0);
        assert_eq!(shader::position(rest), [65_536, 0]); // 4
        let moved = surface.displacement(rest); // 5
        assert!((moved.x + 1.0).abs() < 0.001 && moved.y.abs() < 0.001);
        let found = surface.sample(dvec2(15.0, 0.0)); // 6
        assert!(found.rest.distance(rest) < 0.001);
        let upload = shader::Table::new(&surface); // 7
    }
    // sea.md
    {
        use wave_core::{Sea, SeaDesc, Spectrum, glam::dvec2};

        let swell = Spectrum::jonswap(1.5, 14.0).direction(60.0).spread(10.0).waves(16);
        let sea = Sea::new(&SeaDesc::from_wind(9.0).spectrum(swell).seed(7))?;
        let surface = sea.at(12.5)?;
        let height = surface.height(dvec2(12.0, -3.5));
    }
    // sea.md
    {
        use wave_core::{Change, Sea, SeaDesc};

        let mut server = Sea::new(&SeaDesc::from_wind(6.0))?;
        let mut client = Sea::from_bytes(&server.to_bytes())?;

        let gale = Change::new(SeaDesc::from_wind(18.0), 60.0, 30.0); // from 60 s, over 30 s
        server.apply(&gale)?;
        client.apply(&Change::from_bytes(&gale.to_bytes())?)?; // about 100 bytes
        assert_eq!(client.hash(), server.hash());
    }
    // sea.md
    {
        use wave_core::{Sea, Wave, glam::dvec2};

        let sea = Sea::from_waves(&[Wave::new(50.0).amplitude(1.0).direction(30.0)], 0.0, None)?;
        let height = sea.at(3.0)?.height(dvec2(1.0, 2.0));
    }
    // sites.md
    {
        use wave_core::site::{HeightMap, River, RiverPoint, SiteDesc};
        use wave_core::{Sea, SeaDesc, glam::dvec2};

        let hill = HeightMap::from_fn([513; 2], dvec2(-256.0, -256.0), dvec2(512.0, 512.0), |p| {
            8.0 - p.length() / 15.0
        })?;
        let course = [dvec2(20.0, 0.0), dvec2(70.0, 20.0), dvec2(150.0, 0.0)]
            .map(|at| RiverPoint::new(at, 5.0));
        let site = SiteDesc::default().bed(hill).river(River::spline(course.to_vec()));
        let sea = Sea::new(&SeaDesc::from_wind(7.0))?
            .with_site(&site, &mut |done| eprintln!("{done:.1}"))?;

        let here = sea.at(12.5)?.sample(dvec2(70.0, 20.0)); // wet, depth, level and current too
    }
    Ok(())
}

/// It defines a test, whose `run_shader` is the reader's, so it can only be compiled.
fn the_property_test_compiles(_: ()) {
    fn run_shader(_: &wave_core::shader::Table, _: i32, _: &[[i32; 2]]) -> Vec<i32> {
        Vec::new()
    }
    // shaders.md
    {
        use wave_core::{shader, strategy};

        proptest::proptest! {
            #[test]
            fn my_shader_gives_the_same_bits(case in strategy::case(200)) {
                let sea = case.sea()?;
                let surface = case.surface(&sea)?;
                let points: Vec<_> = case.points.iter().map(|&point| shader::position(point)).collect();
                let words = run_shader(&shader::Table::new(&surface), shader::cutoff(&surface), &points);
                for (&point, word) in case.points.iter().zip(words) {
                    assert_eq!(shader::read_height(&surface, [word, 0]), surface.height(point));
                }
            }
        }
    }
}

fn begin(
    encoder: &mut wgpu::CommandEncoder,
    colour: &wgpu::Texture,
    depth: Option<&wgpu::Texture>,
) -> wgpu::RenderPass<'static> {
    let depth = depth.map(|depth| depth.create_view(&Default::default()));
    let pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &[Some(wgpu::RenderPassColorAttachment {
            view: &colour.create_view(&Default::default()),
            depth_slice: None,
            resolve_target: None,
            ops: Default::default(),
        })],
        depth_stencil_attachment: depth.as_ref().map(|view| {
            wgpu::RenderPassDepthStencilAttachment {
                view,
                depth_ops: Some(Default::default()),
                stencil_ops: None,
            }
        }),
        ..Default::default()
    });
    pass.forget_lifetime()
}

const MY_WGSL: &str = concat!(
    "@fragment fn paint(@location(0) position: vec3f, @location(1) normal: vec3f) -> @location(0) vec4f {
        var colour = vec3f(0.5); var roughness = 0.5; let sun_colour = vec3f(3.0); let shadow = 1.0;",
    "
let soak = trochoid_soak(position, false);      // position: metres from the eye
colour = trochoid_wet_colour(soak, colour);
roughness = trochoid_wet_roughness(soak, roughness);
let sunlight = sun_colour * trochoid_caustics(soak, position, normal, shadow);
",
    "return vec4f(colour * sunlight, roughness); }"
);

#[test]
fn those_of_the_gpu_run_and_wgpu_finds_nothing_wrong() -> Outcome {
    let adapters = wgpu::Instance::default().request_adapter(&Default::default());
    let (device, queue) =
        pollster::block_on(pollster::block_on(adapters)?.request_device(&Default::default()))?;
    let scope = device.push_error_scope(wgpu::ErrorFilter::Validation);
    let [colour, depth] = [TextureFormat::Rgba16Float, TextureFormat::Depth32Float].map(|format| {
        device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width: 16, height: 16, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage: TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING,
            view_formats: &[],
        })
    });
    let (sea, time, look, sun) =
        (Sea::new(&SeaDesc::from_wind(3.0))?, 1.0, Look::default(), Vec3::Y);
    let (surface, target) = (sea.at(time)?, Target::new(colour.format(), depth.format()));
    let view = View::look_at(dvec3(0.0, 6.0, 2.0), DVec3::ZERO, 20.0, 1.0)?;
    // A block uses its encoder and its pass together, so the pass has an encoder of its own.
    let [mut encoder, mut later] =
        [0; 2].map(|_| device.create_command_encoder(&Default::default()));

    let mut host = Host::new(&colour, &depth);
    let mut pass = begin(&mut later, &colour, Some(&depth));
    // rendering.md
    {
        let mut water =
            WaterRenderer::new(&device, Target::new(colour.format(), depth.format()), Tier::High)?;

        // Each frame, once your opaque pass has ended:
        let mut host = Host::new(&colour, &depth);
        host.sun_direction = sun;
        water.prepare(&queue, &mut encoder, &sea.at(time)?, &view, &look, &host)?;
        water.draw(&mut pass); // a pass that loads your colour and depth; you submit
    }
    // effects.md
    {
        let mut materials = Materials::new(&device, Tier::High)?;
        let shader = Materials::wgsl(3) + MY_WGSL; // and Materials::layout(&device) as group 3

        // Each frame, before your opaque pass:
        materials.prepare(&queue, &mut encoder, &surface, &view, &look, &host)?;
        pass.set_bind_group(3, materials.bind_group(), &[]);
    }
    drop(pass);
    let mut pass = begin(&mut later, &colour, None);
    // effects.md
    {
        let mut whitewater = Whitewater::new(&device, target, Tier::High)?;

        // Each frame, once the water's pass has ended:
        whitewater.prepare(&queue, &mut encoder, &surface, &view, &look, &host)?;
        whitewater.draw(&mut pass); // a pass that loads your colour and has no depth attachment
    }
    drop(pass);
    // shaders.md
    {
        let table = wave_gpu::WaveTable::new(&device);
        let source = wave_gpu::WaveTable::wgsl(0, 0) + MY_WGSL; // group 0, bindings 0 and 1
        // Bind `table.bindings()`. Then, each frame:
        table.write(&queue, &sea.at(time)?);
    }
    let hull = Hull::new(&Solid::cuboid(DVec3::ONE)?, &HullDesc::default())?;
    let (mass, id) = (hull.mass(Weight::Density(500.0))?, 1);
    let body = Body::new(hull, mass);
    // rendering.md
    {
        let boat = ObjectShape::of_hull(&body.hull)?; // once; or `new`, `dry` or `of_model`
        let objects = [Object::new(id, &boat, body.state)];
        host.objects = Some(&objects);
    }

    let source = wgpu::ShaderSource::Wgsl((Materials::wgsl(3) + MY_WGSL).into());
    drop(device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source }));
    drop([encoder.finish(), later.finish()]);
    assert!(pollster::block_on(scope.pop()).inspect(|error| println!("{error}")).is_none());
    Ok(())
}
