// Runs in the page before the example. It reads back what the example's own vertex shader computes,
// with the example's own buffers and uniforms, so the example needs no code for its test.
{
  const gl2 = WebGL2RenderingContext.prototype;
  const { linkProgram, drawElements } = gl2;
  const waterPrograms = new WeakSet();
  let request;

  gl2.linkProgram = function (program) {
    if (this.getAttachedShaders(program).some((shader) => this.getShaderSource(shader).includes("out vec3 moved;"))) {
      this.transformFeedbackVaryings(program, ["moved"], this.INTERLEAVED_ATTRIBS);
      waterPrograms.add(program);
    }
    linkProgram.call(this, program);
  };

  gl2.drawElements = function (...words) {
    drawElements.apply(this, words);
    if (!request || !waterPrograms.has(this.getParameter(this.CURRENT_PROGRAM))) return;
    const { count, receive } = request;
    const vertices = new Float32Array(3 * count);
    request = undefined;
    this.bindBufferBase(this.TRANSFORM_FEEDBACK_BUFFER, 0, this.createBuffer());
    this.bufferData(this.TRANSFORM_FEEDBACK_BUFFER, vertices.byteLength, this.STREAM_READ);
    this.enable(this.RASTERIZER_DISCARD);
    this.beginTransformFeedback(this.POINTS);
    this.drawArrays(this.POINTS, 0, count);
    this.endTransformFeedback();
    this.disable(this.RASTERIZER_DISCARD);
    this.getBufferSubData(this.TRANSFORM_FEEDBACK_BUFFER, 0, vertices);
    this.bindBufferBase(this.TRANSFORM_FEEDBACK_BUFFER, 0, null);
    receive(vertices);
  };

  /** The next frame's vertices, with the state that they were drawn from. */
  window.captureFrame = async () => {
    const example = await import("./main.js");
    const { position, shortestWave } = example.water.geometry.attributes;
    const base64 = (floats) => btoa(Array.from(new Uint8Array(floats.buffer), (byte) => String.fromCharCode(byte)).join(""));
    return new Promise((resolve) => {
      const receive = (vertices) => resolve({
        vertices: base64(vertices),
        rest: base64(position.array),
        shortestWave: base64(shortestWave.array),
        sea: [...example.sea.toBytes()],
        time: example.time,
        origin: example.water.position.toArray(),
        boat: example.boat.position.toArray(),
      });
      request = { count: position.count, receive };
    });
  };
}
