// Enters each element in the grid: its index plus one. The host has cleared it.

@group(0) @binding(3) var<storage, read_write> grid: array<u32>;

@compute @workgroup_size(WIDE_GROUP)
fn fill_grid(@builtin(global_invocation_id) id: vec3u) {
    if id.x < params.element_count {
        let cell = vec2u(cell_of(elements[id.x].place));
        grid[cell.y * params.width + cell.x] = id.x + 1u;
    }
}
