#version 330 core
// A rectangle over the visible part of the picture, drawn as a strip of four vertices with no buffer.

uniform vec4 corners;  // left, bottom, right, top, in clip space

void main() {
  gl_Position = vec4(mix(corners.xy, corners.zw, vec2(gl_VertexID & 1, gl_VertexID >> 1)), 0.0, 1.0);
}
