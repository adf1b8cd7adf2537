// Copies two of a view's attachments for `deferred.gdshader`, as the mean of each pixel's samples.

#if SAMPLES > 1
#define Source sampler2DMS
#else
#define Source sampler2D
#endif

layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 0) uniform Source colour;
layout(binding = 1) uniform Source attachment;
layout(binding = 2, rgba16f) uniform writeonly image2D sunlit;
layout(binding = 3, rgba16f) uniform writeonly image2D deferred;
layout(push_constant) uniform Constants { vec4 scale; };

vec4 mean(Source source, ivec2 pixel) {
	vec4 sum = vec4(0.0);
	for (int index = 0; index < SAMPLES; index++) {
		sum += texelFetch(source, pixel, index);
	}
	return sum * scale / float(SAMPLES);
}

void main() {
#if SAMPLES > 1
	ivec2 size = textureSize(colour);
#else
	ivec2 size = textureSize(colour, 0);
#endif
	ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
	if (all(lessThan(pixel, size))) {
		imageStore(sunlit, pixel, mean(colour, pixel));
		imageStore(deferred, pixel, mean(attachment, pixel));
	}
}
