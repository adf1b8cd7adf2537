
// Shores, lakes and rivers. The host also supplies the site's maps, which never change:
//
//     fn trochoid_texel(index: i32) -> vec4<i32>
//
// and calls trochoid_site_displacement, trochoid_site_height, trochoid_site_sample,
// trochoid_site_sample_rest and trochoid_site_place. They answer for the basin whose table is bound,
// so draw each basin by itself and drop the pixels that trochoid_site_basin gives to another.
//
// `place` is the point's offset from the origin of the maps, in grid units. Work out the camera's on
// the CPU, and add the same offset as to the point. A cutoff of 0 leaves every wave in.
