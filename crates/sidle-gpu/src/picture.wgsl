struct Vertex {
    @builtin(position) place: vec4<f32>,
    @location(0) colour: vec2<f32>,
}

@vertex
fn vertex(@location(0) place: vec2<f32>, @location(1) colour: vec2<f32>) -> Vertex {
    return Vertex(vec4(place, 0.0, 1.0), colour);
}

// At a pixel's centre the colour is its place plus a half, so this counts from 1. Black stays 0.
@fragment
fn fragment(in: Vertex) -> @location(0) vec2<u32> {
    return vec2<u32>(ceil(in.colour));
}
