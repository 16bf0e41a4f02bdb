// Sets the depths inside the scissor to the far plane. A pass can only clear all of its target, and
// on some GPUs that takes as long as drawing over all of it.

#include "fullscreen.wgsl"
#include "view.wgsl"
