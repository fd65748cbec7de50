// Settles all of a board's cases side by side: each word holds one fact, such as "this gate is lit", for 32 cases.
// This file describes the memory, and `schedule.wgsl` says what follows what. `src/gpu/tracer/records.rs` has the twins.
//
// A ray that only one other ray leads to carries that ray's light, less what a filter takes. So light is kept only where
// it starts: at a source, and at a junction, which is a ray or a port at which several rays merge. Either of those, with
// all the rays that it alone feeds, is a net. The net of a source has the number of its element, and those of the
// junctions follow.

// A set of cases, with a bit for each. The low word comes first.
alias Cases = vec2u;

// A colour in each case. Each of the two words of a set is here a vector, for red, green and blue.
struct Light {
    low: vec3u,
    high: vec3u,
}

// One channel of a net's light, as sets of cases. A net that has only one colour keeps whether it is lit in its first plane.
struct Plane {
    // The light at the start of rounds of even number, at the start of odd ones, and at the checkpoint. A round reads one
    // of the first two and writes the other. A junction uses only the first.
    sets: array<array<atomic<u32>, 2>, 3>,
}

const AT_CHECKPOINT = 2u;

struct Net {
    // The logic of a gate, as in `Gate`, and in the low bits the flags that a change of its output raises.
    config: atomic<u32>,
    // The tap that feeds the left port, the right port, and the back of a chip's cell.
    ports: array<atomic<u32>, 3>,
    // The last round that listed it as changed.
    listed_in: atomic<u32>,
    planes: array<Plane, 3>,
    // The first few of the gates that are due when it has changed. A gate is one of its own readers.
    reader_count: atomic<u32>,
    readers: array<atomic<u32>, MAX_FEEDS_PER_WIRE>,
    // How many rays end at each port.
    port_ray_counts: array<atomic<u32>, 3>,
    // For each colour, how many of its rays on the outermost board let just those channels through.
    ray_counts: array<atomic<u32>, 8>,
    // For a junction that is a ray: its slot, and the junction found before it at the same element and direction.
    slot: atomic<u32>,
    neighbor: atomic<u32>,
    // How many rays of this net end on junctions, and the first few: each junction, with the ray's channels as in a tap.
    onward_count: atomic<u32>,
    onward: array<atomic<u32>, MAX_ONWARD>,
}

struct Network {
    junction_count: atomic<u32>,
    // The lengths of the two lists in `links`.
    end_count: atomic<u32>,
    merge_count: atomic<u32>,
    // The sets of cases that are listed below.
    sets: array<array<atomic<u32>, 2>, 5>,
    // For each case whose rounds have ended, its status in two bits, and above those its number of rounds.
    endings: array<atomic<u32>, MAX_CASES>,
    ray_counts: array<atomic<u32>, MAX_CASES>,
    nets: array<Net>,
}

// The cases whose rounds go on:
const OPEN_CASES = 0u;
// Those in which the present round has changed an output, and those in which it has seen one off its checkpoint:
const CHANGED_CASES = 1u;
const CASES_OFF_CHECKPOINT = 2u;
// Those that have ended as stable, and those in which some target is not as the case asks:
const STABLE_CASES = 3u;
const FAILING_CASES = 4u;

// The host clears this for each board.
@group(0) @binding(10) var<storage, read_write> network: Network;
// For each element and direction, the last junction that was found there. Then two lists of pairs of words: the ends,
// which are the rays that end on a junction, a port or a target, and the merges, which are those that feed a junction.
@group(0) @binding(11) var<storage, read_write> links: array<atomic<u32>>;

fn start_of_ends() -> u32 {
    return params.element_count * 24u;
}

fn start_of_merges() -> u32 {
    return start_of_ends() + 2u * params.end_capacity;
}

fn load_link(start: u32, number: u32) -> vec2u {
    return vec2u(atomicLoad(&links[start + 2u * number]), atomicLoad(&links[start + 2u * number + 1u]));
}

fn store_link(start: u32, number: u32, link: vec2u) {
    atomicStore(&links[start + 2u * number], link.x);
    atomicStore(&links[start + 2u * number + 1u], link.y);
}

fn load_set(which: u32) -> Cases {
    return Cases(atomicLoad(&network.sets[which][0]), atomicLoad(&network.sets[which][1]));
}

fn store_set(which: u32, cases: Cases) {
    atomicStore(&network.sets[which][0], cases.x);
    atomicStore(&network.sets[which][1], cases.y);
}

fn add_to_set(which: u32, cases: Cases) {
    // After the first few threads there is seldom anything new, and a read does not make the threads queue.
    if has_any(cases & ~load_set(which)) {
        atomicOr(&network.sets[which][0], cases.x);
        atomicOr(&network.sets[which][1], cases.y);
    }
}

fn load_plane(net: u32, plane: u32, moment: u32) -> Cases {
    let words = &network.nets[net].planes[plane].sets[moment];
    return Cases(atomicLoad(&(*words)[0]), atomicLoad(&(*words)[1]));
}

fn store_plane(net: u32, plane: u32, moment: u32, cases: Cases) {
    let words = &network.nets[net].planes[plane].sets[moment];
    atomicStore(&(*words)[0], cases.x);
    atomicStore(&(*words)[1], cases.y);
}

// Adds cases to the first set of a plane, and returns those that are new.
fn add_to_plane(net: u32, plane: u32, cases: Cases) -> Cases {
    let words = &network.nets[net].planes[plane].sets[0];
    return cases & ~Cases(atomicOr(&(*words)[0], cases.x), atomicOr(&(*words)[1], cases.y));
}

fn has_any(cases: Cases) -> bool {
    return (cases.x | cases.y) != 0u;
}

fn all_cases_if(condition: bool) -> Cases {
    return select(Cases(), ~Cases(), condition);
}

// For each channel, a word that is all ones if `color` has it.
fn channel_masks(color: u32) -> vec3u {
    return select(vec3u(), ~vec3u(), (vec3u(color) & vec3u(1u, 2u, 4u)) != vec3u());
}

// The light that has `color` in these cases, and is dark in the others.
fn colored(cases: Cases, color: u32) -> Light {
    return Light(channel_masks(color) & vec3u(cases.x), channel_masks(color) & vec3u(cases.y));
}

fn filtered(light: Light, color: u32) -> Light {
    return Light(light.low & channel_masks(color), light.high & channel_masks(color));
}

fn mixed(one: Light, other: Light) -> Light {
    return Light(one.low | other.low, one.high | other.high);
}

fn lit_cases(light: Light) -> Cases {
    return Cases(light.low.r | light.low.g | light.low.b, light.high.r | light.high.g | light.high.b);
}

fn channel_of(light: Light, channel: u32) -> Cases {
    return lit_cases(filtered(light, 1u << channel));
}

// A tap says where some light comes from, in one word: a net, and at `GAINED_SHIFT` the channels of that net's light
// which get here. Zero is darkness.
const NET_BITS = 0xfffffu;
// The net has only one colour.
const ONE_COLOR = 1u << 28u;

fn with_channels(tap: u32, channels: u32) -> u32 {
    return (tap & (NET_BITS | ONE_COLOR)) | (channels << GAINED_SHIFT);
}

fn whole_junction(net: u32) -> u32 {
    return with_channels(net, 7u);
}

// The light at a tap in the present round. Most taps need one plane, and the loop reads no more than it must.
fn light_at(progress: TraceProgress, tap: u32) -> Light {
    let net = tap & NET_BITS;
    let moment = select(0u, progress.round_number & 1u, net < params.element_count);
    let has_one_color = (tap & ONE_COLOR) != 0u;
    var light = Light();
    var unread = tap >> GAINED_SHIFT;
    loop {
        let plane = select(firstTrailingBit(unread | 4u), 0u, has_one_color);
        let channels = select(unread & (1u << plane), unread, has_one_color);
        light = mixed(light, colored(load_plane(net, plane, moment), channels));
        unread &= ~channels;
        continuing {
            break if unread == 0u;
        }
    }
    return light;
}
