//! What one basin binds to be drawn.

use wave_core::Surface;
use wgpu::BindGroup;

use super::chart::Chart;
use super::painter::Painter;
use super::placer::Placed;
use super::uniforms::Uniforms;
use super::workshop::{Cached, Workshop};
use crate::{WaveTable, gpu};

pub struct Sheet {
    uniforms: wgpu::Buffer,
    common: BindGroup,
    table: WaveTable,
    /// By the chart that it binds.
    waves: Cached<Option<wgpu::TextureView>, BindGroup>,
    pub placed: Option<Placed>,
}

impl Sheet {
    pub fn new(shop: &Workshop) -> Self {
        let (uniforms, common) = shop.common_group();
        let table = WaveTable::new(&shop.device);
        Self { uniforms, common, table, waves: Cached::default(), placed: None }
    }

    pub fn memory(&self) -> u64 {
        let fixed = size_of::<Uniforms>() + size_of::<wave_core::shader::Table>();
        fixed as u64 + self.placed.as_ref().map_or(0, Placed::memory)
    }

    /// Uploads a basin, and returns groups 0 and 1 for it.
    pub fn write(
        &mut self,
        (shop, painter, queue): (&Workshop, &Painter, &wgpu::Queue),
        uniforms: &Uniforms,
        surface: &Surface,
        chart: Option<&Chart>,
    ) -> [BindGroup; 2] {
        queue.write_buffer(&self.uniforms, 0, bytemuck::bytes_of(uniforms));
        self.table.write(queue, surface);
        let waves = self.waves.get_or(chart.map(|chart| chart.texture.clone()), |_| {
            let site = chart.map(|chart| {
                [chart.maps.binding(), wgpu::BindingResource::TextureView(&chart.texture)]
            });
            let resources = self.table.bindings().into_iter().chain(site.into_iter().flatten());
            gpu::bind(&shop.device, &painter.waves[usize::from(chart.is_some())], resources)
        });
        [self.common.clone(), waves.clone()]
    }
}
