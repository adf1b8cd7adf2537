/** [x, z], in metres. */
export type Vec2 = [x: number, z: number];
export type Vec3 = [x: number, y: number, z: number];
export type Quaternion = [x: number, y: number, z: number, w: number];

/** One Gerstner wave. Give it an amplitude, a steepness or both. */
export interface Wave {
    /** From crest to crest. Give this or `period`. */
    wavelength?: number;
    /** Half the height from trough to crest. */
    amplitude?: number;
    /** 0 is a sine wave, and 1 a cusp. */
    steepness?: number;
    /** Of the crests. By default it follows from the wavelength and the depth. */
    speed?: number;
    /** Where it travels to: 0 along +X, 90 along +Z. */
    direction?: number;
    /** At the origin at time 0: 0 puts a crest there. */
    phase?: number;
    /** For one who drifts with the current. It needs physics 2. */
    period?: number;
}

/** What every kind of spectrum has. */
export interface SpectrumSettings {
    /** Where the waves travel to on average: 0 along +X, 90 along +Z. */
    direction?: number;
    /** Standard deviation of direction. */
    spread?: number;
    /** Sideways amplitude over amplitude. More sharpens the crests. */
    choppiness?: number;
    /** How many waves are drawn. */
    waves?: number;
}

/**
 * A sea state from which waves are drawn. `height` is the significant height, `period` the peak period, `speed` the wind's and
 * `fetch` the length of open water upwind. A table has a density in m²/Hz for each frequency in Hz.
 * Under physics 2 it may have a buoy's `moments`: α1, r1, α2 and r2 for each frequency. A directional table has, for each frequency,
 * a density in m²/Hz per degree for each direction.
 */
export type Spectrum = SpectrumSettings & (
    | { kind: "jonswap" | "tma"; height: number; period: number; gamma?: number }
    | { kind: "pierson-moskowitz"; height: number; period: number }
    | { kind: "wind"; speed: number; fetch?: number }
    | { kind: "table"; frequency: ArrayLike<number>; density: ArrayLike<number>; moments?: ArrayLike<number> }
    | { kind: "directional"; frequency: ArrayLike<number>; directions: ArrayLike<number>; density: ArrayLike<number> }
);

/** Listed waves and spectra, summed. */
export interface Waves {
    /** Chooses the spectra's frequencies, directions and phases. */
    seed?: number | bigint;
    /** Height of still water. */
    level?: number;
    /** Slows long waves. Without it the water is deep. */
    depth?: number;
    waves?: readonly Wave[];
    spectra?: readonly Spectrum[];
}

/** The wind over the water. It raises no waves. What is left out follows from the spectra. */
export interface Wind {
    /** Its mean at 10 m. */
    speed?: number;
    /** Where it blows to. */
    direction?: number;
    /** Standard deviation of its speed, over the mean. */
    gusts?: number;
}

/** The sea's height above its level: `height + amplitude * sin(360° * time / period + phase)`. */
export interface Tide {
    height?: number;
    amplitude?: number;
    /** By default it is the moon's, 44,714 s. */
    period?: number;
    phase?: number;
}

/** A sea's waves, and what needs physics 2. */
export interface Weather extends Waves {
    /** The same all over the sea. Waves and bodies ride it. */
    current?: Readonly<Vec2>;
    wind?: Wind;
    tide?: Tide;
    /** Of the water, in kg/m³. */
    density?: number;
    /** Makes steady weather repeat after this long, to the bit. */
    repeat?: number;
}

export interface SeaDesc extends Weather {
    /** The version of the physical model. The default is 1; new programs should name 2. */
    physics?: 1 | 2;
    site?: Site;
}

/** Where a sea lies: its bed, its shores, and the lakes and rivers beside it. */
export interface Site {
    /** Width of a baked cell. By default it is the bed's. */
    cell?: number;
    /** Under physics 2: the width of a cell of the coast's maps, and the longest period that they are baked for. */
    coastCell?: number;
    coastPeriod?: number;
    /** The range that later weather's tides may use. */
    lowTide?: number;
    highTide?: number;
    bed?: Bed;
    surf?: Surf;
    lakes?: readonly Lake[];
    rivers?: readonly River[];
    noise?: Noise;
}

/** Samples on a regular grid, in rows of rising z. The first lies at `origin`, and the last at `origin + extent`. */
export interface Grid {
    /** How many there are along X and Z. */
    size: Readonly<Vec2>;
    origin: Readonly<Vec2>;
    extent: Readonly<Vec2>;
}

/** The ground, under water and above it. */
export interface Bed extends Grid {
    heights: ArrayLike<number>;
    /** Beyond the map the ground falls away, which is the default, or its rim runs on for ever. */
    edge?: "sink" | "extend";
}

/** Shore waves. */
export interface Surf {
    /** Their height over the significant height offshore. */
    strength?: number;
    period?: number;
    /** How far from the shore they begin. */
    reach?: number;
}

/** Water with its own level, outline and waves. */
export interface Lake extends Waves {
    /** By default it is fresh. */
    density?: number;
    level: number;
    /** Three or more corners. */
    outline: readonly Readonly<Vec2>[];
    surf?: Surf;
}

/** Water that flows, through `points` from source to mouth, or wherever a `flow` map is not still. */
export interface River {
    /** Whether it cuts its channel into the bed, as it does by default. */
    carve?: boolean;
    /** By default it is fresh. */
    density?: number;
    flow?: FlowMap;
    points?: readonly RiverPoint[];
    /** By default, a few that suit its width and speed. */
    waves?: readonly Wave[];
}

export interface RiverPoint {
    position: Readonly<Vec2>;
    width: number;
    /** Without it the water follows the bed. */
    level?: number;
    speed?: number;
    depth?: number;
}

export interface FlowMap extends Grid {
    /** The current's x and z at each sample, in m/s. */
    velocity: ArrayLike<number>;
    /** Without it the water follows the bed. */
    level?: number;
    depth: number;
}

/** Seeded noise that scrolls over the sea and displaces it. */
export interface Noise {
    /** The length after which it repeats. */
    tile: number;
    amplitude: number;
    velocity?: Readonly<Vec2>;
    seed?: number | bigint;
}

export interface QueryOptions {
    /** Answers for one basin alone, as its shader would. It is an index into `Sea.basinLevels`. */
    basin?: number;
    /** Leaves out waves of this length and shorter. They are whole from twice the length. */
    withoutWavesBelow?: number;
}

export interface Summary {
    /** How many waves are summed. */
    waves: number;
    significantHeight: number;
    peakPeriod: number;
    /** The sum of the waves' amplitudes, for a mesh's bounds. */
    amplitudeSum: number;
    /** No water moves further sideways than this. */
    horizontalSum: number;
    /** The most that a height differs from f64 arithmetic. */
    heightError: number;
}

/** All about one point of the surface. */
export interface Sample {
    /** Its y is the height of the water. */
    position: Vec3;
    /** Where this water would lie if there were no waves. */
    rest: Vec2;
    normal: Vec3;
    velocity: Vec3;
    /** How far the surface is squeezed: 0 in a trough, and 1 at a cusp. */
    crest: number;
    /** Whether the surface folds over itself here. */
    folded: boolean;
    /** Whether there is water here. A dry point has the bed's height. */
    wet: boolean;
    /** From the surface down to the bed. It is infinite in deep open water. */
    depth: number;
    /** Height of still water here. */
    level: number;
    /** The sea's or a river's current, which `velocity` includes. */
    current: Vec2;
    /** How far the water that was found lies from the point that was asked for. */
    residual: number;
}

/** How the waves break at a point. All is 0 on dry land and in open water. */
export interface Breaker {
    /** How hard the water is breaking, from 0 to 1. */
    intensity: number;
    /** How far the wave that is passing has broken, from 0 to 1. */
    broken: number;
    height: number;
    /** In radians: 0 on the crest, and positive ahead of it. */
    phase: number;
    direction: Vec2;
}

/** The water at a point under the surface. */
export interface Water {
    surfaceHeight: number;
    /** It is minus infinity in deep open water. */
    bedHeight: number;
    /** In kg/m³. */
    density: number;
    /** Above the air's, in pascals. */
    pressure: number;
    velocity: Vec3;
}

export interface Hit {
    distance: number;
    sample: Sample;
}

/** Give exactly one of `box`, `sphere`, `capsule` and `mesh`, and exactly one of `mass`, `density` and `draft`. */
export interface HullDesc {
    /** Its sides. */
    box?: Readonly<Vec3>;
    /** Its radius. */
    sphere?: number;
    /** It lies along X, and its length is from tip to tip. */
    capsule?: { radius: number; length: number };
    /** Three numbers for each vertex and for each triangle, as in an indexed three.js geometry. */
    mesh?: { vertices: ArrayLike<number>; indices: ArrayLike<number> };
    mass?: number;
    /** Mass over the hull's whole volume, in kg/m³. */
    density?: number;
    /** How deep its lowest point lies when it floats upright. */
    draft?: number;
    centreOfMass?: Readonly<Vec3>;
    /** Three moments about the body's axes or the tensor's nine numbers, in kg·m². The default is an even filling's. */
    inertia?: ArrayLike<number>;
    /** The shortest wave that it should feel. By default it is its length or 8 m, whichever is longer. */
    shortestWave?: number;
    /** The most triangles that it may have. */
    triangles?: number;
    /** Replaces the triangles by at most this many probes. */
    probes?: number;
    /** The version of the physical model. The default is 2. */
    physics?: 1 | 2;
    /** This and the next three are factors on what the hull's shape suggests. */
    pressureDrag?: number;
    skinDrag?: number;
    waveDamping?: number;
    addedMass?: number;
    propellers?: readonly Propeller[];
    foils?: readonly Foil[];
    /** A factor on the air's drag. This and all below need physics 2. */
    windage?: number;
    fittings?: readonly Fitting[];
    /** 36 numbers in place of the estimate, row by row: along x, y and z, then about them, at the body's origin. */
    addedMassMatrix?: ArrayLike<number>;
    /** Linear damping in the same layout, in place of the estimate of radiation damping. */
    dampingMatrix?: ArrayLike<number>;
    /** Rising speeds, each with the hull's resistance in calm water in newtons. */
    resistance?: readonly (readonly [number, number])[];
}

/** A sail is a foil that works in the wind. */
export type Fitting = ({ kind: "thruster" } & Thruster) | ({ kind: "foil" | "sail" } & Foil);

/** A propeller that can steer, as an outboard does. Give its thrust or its power. */
export interface Thruster extends Omit<Propeller, "thrust"> {
    thrust?: number;
    /** Delivered to it at full throttle, in watts. */
    power?: number;
    /** What it turns about. The default is +Y. */
    axis?: Readonly<Vec3>;
    /** How far it turns at full control. The default is 0. */
    maxAngle?: number;
    /** Which of the body's controls turns it. The default is the rudder. */
    steering?: number;
}

export interface Propeller {
    position: Readonly<Vec3>;
    /** Where it pushes the boat. The default is +X. */
    direction?: Readonly<Vec3>;
    /** At full throttle and no speed, in newtons. */
    thrust: number;
    diameter: number;
    /** The speed through the water at which no thrust is left. */
    topSpeed?: number;
    /** Which of the body's controls drives it. The default is the throttle. */
    control?: number;
}

/** A keel, or a rudder if it can turn. */
export interface Foil {
    position: Readonly<Vec3>;
    /** Towards its leading edge. The default is +X. */
    direction?: Readonly<Vec3>;
    /** Along its span, which it turns about. The default is +Y. */
    axis?: Readonly<Vec3>;
    span: number;
    chord: number;
    /** How far it turns at full control. The default is 0. */
    maxAngle?: number;
    /** Which of the body's controls turns it. The default is the rudder. */
    control?: number;
}

/** What the water does to a body over one step, in the world's frame. Gravity is not included. */
export interface Load {
    /** At the centre of mass, in newtons. */
    force: Vec3;
    /** In N·m. */
    torque: Vec3;
    displacedVolume: number;
    wettedArea: number;
}

export type Dialect = "wgsl" | "glsl" | "hlsl" | "msl" | "godot";

export interface ShaderOptions {
    /** Adds the functions for shores, lakes and rivers. */
    site?: boolean;
    part?: "all" | "types" | "functions";
    /** This and the next two are the axes and the unit, in metres, of the text's floats. */
    up?: "y" | "z";
    handedness?: "right" | "left";
    unit?: number;
}
