// The name tells detail/shader_source.cpp that the texture may be one of depths.
alias unfiltered_texture = texture_2d<f32>;
