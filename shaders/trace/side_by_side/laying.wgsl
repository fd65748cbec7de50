// Works out the nets of a board, from the hits that have been cast. None of this depends on a case.
//
// First a survey floods the board from every source at once, in white and ignoring filters, so that each ray which any
// case could light is followed exactly once. A ray that it reaches twice is a junction. Then each net is laid: its light
// is followed as far as the junctions, and its rays are counted. That needs no marks, since no other net has those rays,
// and every loop of light holds a junction.

// The bit above a ray's three channels marks it as a junction, until the rays are next cleared.
const IS_JUNCTION = 8u;

// An end is a tap, and then a word that says what the ray ends on: an element or a slot, with one of these sorts above it.
// The sorts 0 to 2 are the element's ports.
const END_SORT_SHIFT = 29u;
const BACK_OF_A_CHIP = 2u;
const ON_TARGET = 3u;
const ON_JUNCTION = 4u;

fn end_on(sort: u32, place: u32) -> u32 {
    return place | (sort << END_SORT_SHIFT);
}

fn place_of_end(end: vec2u) -> u32 {
    return end.y & ((1u << END_SORT_SHIFT) - 1u);
}

fn is_surveying(progress: TraceProgress) -> bool {
    return is_one_of(progress.phase, (1u << START_SURVEY) | (1u << SURVEY));
}

// The number of a new junction's net. Past the capacity it is that of a spare net, and the schedule gives up.
fn new_junction() -> u32 {
    return params.element_count + min(atomicAdd(&network.junction_count, 1u), params.junction_capacity);
}

// The junction of a ray that is marked as one. The chain ends in stale words, but the junction comes before those.
fn junction_at(slot: u32) -> u32 {
    var net = atomicLoad(&links[slot >> 5u]);
    for (var lane = 0u; lane < 32u && atomicLoad(&network.nets[net].slot) != slot; lane++) {
        net = atomicLoad(&network.nets[net].neighbor);
    }
    return net;
}

fn add_end(tap: u32, ends_on: u32) {
    let number = atomicAdd(&network.end_count, 1u);
    if number < params.end_capacity {
        store_link(start_of_ends(), number, vec2u(tap, ends_on));
    }
}

// Surveys a beam that leaves `element`, and returns its gain if it is the first on its ray.
fn survey_beam(element: u32, beam: Beam) -> u32 {
    let gain = add_light(element, Beam(beam.dir, beam.lane, select(0u, 7u, beam.color != 0u)));
    let slot = slot_of(element, beam);
    let mark = IS_JUNCTION << color_shift(slot);
    if beam.color != 0u && gain == 0u && (atomicOr(&rays[color_word(slot)], mark) & mark) == 0u {
        let net = new_junction();
        atomicStore(&network.nets[net].slot, slot);
        atomicStore(&network.nets[net].neighbor, atomicExchange(&links[slot >> 5u], net));
    }
    return gain;
}

// Returns the gain of a beam that leaves `element`, unless its ray is a junction, where the net of `tap` ends.
fn lay_beam(tap: u32, element: u32, beam: Beam) -> u32 {
    if beam.color == 0u {
        return 0u;
    }
    let slot = slot_of(element, beam);
    if ((atomicLoad(&rays[color_word(slot)]) >> color_shift(slot)) & IS_JUNCTION) != 0u {
        add_end(with_channels(tap, beam.color), end_on(ON_JUNCTION, slot));
        return 0u;
    }
    return gain_of(slot, beam.color);
}

// Counts one ray of a net, and notes it if it ends on a target or a port.
fn lay_ray(tap: u32, met: Meeting) {
    let node = node_at(met.element);
    let kind = kind_of(elements[met.element].pose);
    if node.use_index == 0u {
        atomicAdd(&network.nets[tap & NET_BITS].ray_counts[tap >> GAINED_SHIFT], 1u);
    }
    var element = met.element;
    var sort = u32(met.out.right != 0u);
    var is_end = (met.out.left | met.out.right) != 0u;
    if IS_MACHINE && kind == CHIP {
        sort = BACK_OF_A_CHIP;
    } else if IS_MACHINE && node.role == OUTPUT_PIN {
        element = node.link;
        sort = u32(carries_color(node));
        is_end = met.arrived != 0u;
    } else if is_one_of(kind, TARGETS) {
        // A case asks nothing of the targets inside chips.
        sort = ON_TARGET;
        is_end = met.arrived != 0u && node.use_index == 0u;
    }
    if is_end {
        add_end(tap, end_on(sort, element));
        // The second ray that ends at a port makes it a junction.
        if sort != ON_TARGET && atomicAdd(&network.nets[element].port_ray_counts[sort], 1u) == 1u {
            atomicStore(&network.nets[element].ports[sort], whole_junction(new_junction()));
        }
    }
}

// Leaves a gain, and the tap of its net, for the next wave. No ray is queued twice, so there is always room.
fn enqueue(tap: u32, gain: u32) {
    if gain != 0u {
        let index = start_of_queue() + 2u * atomicAdd(&report.queue_length, 1u);
        atomicStore(&lists[index], tap);
        atomicStore(&lists[index + 1u], gain);
    }
}

// Follows a ray through up to `MAX_HOPS` pieces, to survey them or to lay the net of `tap`.
fn follow(progress: TraceProgress, tap: u32, first_gain: u32) {
    var gain = first_gain;
    for (var hop = 0u; hop < MAX_HOPS && gain != 0u; hop++) {
        let met = meet(gain);
        var fork = 0u;
        if is_surveying(progress) {
            gain = survey_beam(met.element, met.out.first);
            fork = survey_beam(met.element, met.out.second);
        } else {
            lay_ray(with_channels(tap, gain >> GAINED_SHIFT), met);
            gain = lay_beam(tap, met.element, met.out.first);
            fork = lay_beam(tap, met.element, met.out.second);
        }
        if gain == 0u {
            gain = fork;
        } else {
            enqueue(tap, fork);
        }
    }
    enqueue(tap, gain);
}

// The tap of all that a source can emit.
fn whole_source(source: u32) -> u32 {
    let optic = optic_of(elements[source]);
    if has_many_colors(logic_of(optic, node_at(source))) {
        return with_channels(source, 7u);
    }
    return with_channels(source | ONE_COLOR, optic.color);
}

// The tap of all the light of a net. The nets are counted here without gaps: the sources, and then the junctions.
fn nth_net(number: u32) -> u32 {
    if number < params.source_count {
        return whole_source(source_at(number));
    }
    return whole_junction(params.element_count + number - params.source_count);
}

// One item of the survey, or of the laying of the nets.
fn flood_item(progress: TraceProgress, item: u32) {
    var tap = 0u;
    var gain = 0u;
    if progress.phase == SURVEY || progress.phase == LAY {
        tap = atomicLoad(&lists[start_of_queue() + 2u * item]);
        gain = atomicLoad(&lists[start_of_queue() + 2u * item + 1u]);
    } else {
        tap = nth_net(item);
        let net = tap & NET_BITS;
        if item >= params.source_count {
            gain = gain_of(atomicLoad(&network.nets[net].slot), 7u);
        } else {
            let beam = Beam(angle_of(elements[net].pose), 0, 7u);
            gain = gain_of(slot_of(net, beam), tap >> GAINED_SHIFT);
            if progress.phase == START_SURVEY {
                gain = add_light(net, beam);
            }
        }
    }
    follow(progress, tap, gain);
}

// One item of `CONNECT`: the end with this number. It becomes the tap of a port that it alone feeds, or else a merge.
fn connect(number: u32) {
    let end = load_link(start_of_ends(), number);
    let sort = end.y >> END_SORT_SHIFT;
    let place = place_of_end(end);
    var junction = 0u;
    if sort == ON_TARGET {
        return;
    } else if sort == ON_JUNCTION {
        junction = junction_at(place);
    } else if atomicLoad(&network.nets[place].port_ray_counts[sort]) > 1u {
        junction = atomicLoad(&network.nets[place].ports[sort]) & NET_BITS;
    } else {
        atomicStore(&network.nets[place].ports[sort], end.x);
        return;
    }
    store_link(start_of_merges(), atomicAdd(&network.merge_count, 1u), vec2u(end.x, junction));
    let feeder = &network.nets[end.x & NET_BITS];
    atomicOr(&(*feeder).config, MUST_MERGE);
    let branch = atomicAdd(&(*feeder).onward_count, 1u);
    if branch < MAX_ONWARD {
        atomicStore(&(*feeder).onward[branch], with_channels(junction, end.x >> GAINED_SHIFT));
    }
}

// Makes `gate` due whenever the net of `tap` has changed. A net with too many readers makes all gates due.
fn add_reader(tap: u32, gate: u32) {
    if tap != 0u {
        let net = &network.nets[tap & NET_BITS];
        let number = atomicAdd(&(*net).reader_count, 1u);
        if number < MAX_FEEDS_PER_WIRE {
            atomicStore(&(*net).readers[number], gate);
        } else {
            atomicOr(&(*net).config, MUST_UPDATE_ALL);
        }
    }
}

// One item of `PREPARE`: gives a gate its logic and its readers, and a sun its light.
fn prepare(number: u32) {
    let source = source_at(number);
    let element = elements[source];
    let optic = optic_of(element);
    let node = node_at(source);
    let ports = &network.nets[source].ports;
    if !is_gate(optic, node) {
        // A case is a first step, in which a phosphor is dark.
        let lit = all_cases_if(optic.kind == SUN) & ~element.named_by;
        store_plane(source, 0u, 0u, lit);
        store_plane(source, 0u, 1u, lit);
        return;
    }
    if IS_MACHINE && node.role == INPUT_PIN {
        atomicStore(&(*ports)[0], atomicLoad(&network.nets[node.link].ports[BACK_OF_A_CHIP]));
    }
    atomicOr(&network.nets[source].config, logic_of(optic, node));
    add_reader(with_channels(source, 7u), source);
    add_reader(atomicLoad(&(*ports)[0]), source);
    add_reader(atomicLoad(&(*ports)[1]), source);
}
