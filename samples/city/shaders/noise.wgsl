// From 0 to 1, and unrelated from one whole number to the next.
fn random(cell: vec3f) -> vec3f {
  let key = bitcast<vec3u>(vec3i(floor(cell)));
  var bits = (key.x * 73856093u) ^ (key.y * 19349663u) ^ (key.z * 83492791u);
  bits = (bits ^ (bits >> 15)) * 2246822519u;
  bits = (bits ^ (bits >> 13)) * 3266489917u;
  return vec3f(vec3u(bits >> 22, bits >> 12, bits >> 2) & vec3u(1023)) / 1023;
}

// 1 within `half` of 0, and 0 beyond, with an edge one pixel wide.
fn stripe(at: f32, half: f32) -> f32 {
  let pixel = max(fwidth(at), 1e-5);
  return saturate((half - abs(at)) / pixel + 0.5) * saturate(2 * half / pixel);
}
