#version 330 core
// Colours a picture of floats. The floats come from a CUDA kernel or from the host; this cannot tell.

// Where a picture lies on the screen.
struct Placement {
  ivec2 size;    // in values, bottom row first
  vec2 origin;   // the place in the picture of the framebuffer's corner
  float step;    // values to a pixel
};

uniform samplerBuffer field;
uniform Placement field_at;
uniform bool interpolate;

uniform sampler1D ramp;
uniform bool banded;
uniform vec2 range;

uniform float isotherms[64];  // rising
uniform int isotherm_count;

uniform vec3 surroundings;
uniform vec3 hatch;

uniform samplerBuffer materials;
uniform Placement materials_at;
uniform bool outline_materials;

uniform samplerBuffer trace;
uniform Placement trace_at;
uniform bool has_smoke;
uniform bool has_streamlines;
uniform bool has_light;

uniform bool is_orbit;  // which shows the body from outside, with nothing behind it

uniform float line_width;  // in pixels

out vec4 colour;

const float air = -1.0;  // in the picture of the materials, where the other surroundings are NaN

// The four values around a pixel, and how much each counts.
struct Neighbours {
  vec4 values;
  vec4 weights;
  vec2 fraction;
  float nearest;
};

Neighbours neighbours(samplerBuffer picture, Placement at) {
  vec2 place = at.origin + gl_FragCoord.xy * at.step - 0.5;
  ivec2 low = clamp(ivec2(floor(place)), ivec2(0), at.size - 1);
  ivec2 high = clamp(ivec2(floor(place)) + 1, ivec2(0), at.size - 1);
  vec4 v = vec4(texelFetch(picture, low.y * at.size.x + low.x).r, texelFetch(picture, low.y * at.size.x + high.x).r,
                texelFetch(picture, high.y * at.size.x + low.x).r, texelFetch(picture, high.y * at.size.x + high.x).r);
  vec2 f = fract(place);
  vec2 row = f.y < 0.5 ? v.xy : v.zw;
  return Neighbours(v, vec4(1.0 - f.x, f.x, 1.0 - f.x, f.x) * vec4(1.0 - f.yy, f.yy), f, f.x < 0.5 ? row.x : row.y);
}

// The steepness of the bilinear surface through four values, for each step of one value.
float slope(vec4 v, vec2 fraction) {
  return length(vec2(mix(v.y - v.x, v.w - v.z, fraction.y), mix(v.z - v.x, v.w - v.y, fraction.x)));
}

// How much of a pixel a line covers, when its middle is so many pixels away.
float coverage(float pixels_away) {
  return clamp(0.5 * line_width + 0.5 - pixels_away, 0.0, 1.0);
}

vec3 colour_of(float value) {
  float fraction = clamp((value - range.x) / (range.y - range.x), 0.0, 1.0);
  int stops = textureSize(ramp, 0);
  // A band includes its upper end, even when division has rounded that up.
  if (banded) return texelFetch(ramp, max(int(ceil(fraction * stops - 1e-4)) - 1, 0), 0).rgb;
  return texture(ramp, (0.5 + fraction * (stops - 1)) / stops).rgb;
}

// `away` is the difference to the nearest line's level, and `spacing` that from there to the next.
float contour_coverage(float away, float spacing, float change_per_pixel) {
  // A field that is flat at a level, but for rounding, has no line.
  if (change_per_pixel < 1e-4 * spacing) return 0.0;
  return coverage(abs(away) / change_per_pixel) * smoothstep(2.0, 5.0, spacing / change_per_pixel / line_width);
}

float isotherm_coverage(float value, float change_per_pixel) {
  int low = 0;
  for (int high = isotherm_count - 1; high - low > 1;) {
    int middle = (low + high) / 2;
    if (isotherms[middle] < value) low = middle; else high = middle;
  }
  vec2 levels = vec2(isotherms[low], isotherms[min(low + 1, isotherm_count - 1)]);
  float widest = (range.y - range.x) / 5.0;
  float spacing = levels.y > levels.x ? min(levels.y - levels.x, widest) : widest;
  return contour_coverage(min(abs(value - levels.x), abs(value - levels.y)), spacing, change_per_pixel);
}

float material_edge_coverage(Neighbours around) {
  vec4 kinds = mix(around.values, vec4(air - 1.0), isnan(around.values));
  vec4 same = vec4(equal(kinds, vec4(isnan(around.nearest) ? air - 1.0 : around.nearest)));
  float steepness = slope(same, around.fraction) * materials_at.step;
  return steepness > 0.0 ? coverage(abs(dot(same, around.weights) - 0.5) / steepness) : 0.0;
}

vec3 with_line(vec3 under, float strength) {
  vec3 ink = dot(under, vec3(0.3, 0.6, 0.1)) > 0.55 ? vec3(0.0) : vec3(1.0);
  return mix(under, ink, strength);
}

// For the places that are no part of the body.
vec3 hatching() {
  float pitch = 10.0 * line_width;
  float pixels_away = abs(mod(gl_FragCoord.x - gl_FragCoord.y, pitch) - 0.5 * pitch) * 0.7;
  return mix(surroundings, hatch, coverage(pixels_away));
}

vec3 with_trace(vec3 under) {
  Neighbours around = neighbours(trace, trace_at);
  if (isnan(around.nearest)) return under;
  vec4 values = mix(around.values, vec4(around.nearest), isnan(around.values));
  float value = dot(values, around.weights);
  if (has_smoke) return mix(under, vec3(0.95, 0.93, 0.9), 0.6 * sqrt(max(value, 0.0)));
  return with_line(under, 0.7 * contour_coverage(fract(value) - 0.5, 1.0, slope(values, around.fraction) * trace_at.step));
}

void main() {
  Neighbours around = neighbours(field, field_at);
  Neighbours kinds = neighbours(materials, materials_at);
  bool in_air = outline_materials && kinds.nearest == air;
  vec3 shade;
  if (isnan(around.nearest)) {
    if (is_orbit) discard;
    shade = hatching();
  } else {
    // Interpolating the differences keeps a level field exactly level.
    vec4 differences = mix(around.values - around.nearest, vec4(0.0), isnan(around.values));
    // Air is at one temperature right up to a surface, which is at another.
    if (outline_materials) differences *= vec4(equal(equal(kinds.values, vec4(air)), bvec4(in_air)));
    float between = around.nearest + dot(differences, around.weights);
    shade = colour_of(interpolate ? between : around.nearest);
    if (isotherm_count > 0) {
      float change = slope(differences, around.fraction) * field_at.step;
      shade = with_line(shade, 0.45 * isotherm_coverage(between, change));
    }
  }
  if (has_smoke || has_streamlines) shade = with_trace(shade);
  if (has_light) {
    float light = neighbours(trace, trace_at).nearest;
    shade *= isnan(light) ? 1.0 : light;
  }
  if (in_air) shade = mix(hatching(), shade, 0.14);
  if (outline_materials) shade = with_line(shade, 0.5 * material_edge_coverage(kinds));
  colour = vec4(shade, 1.0);
}
