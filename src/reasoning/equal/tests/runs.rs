use super::{difference, twins};
use crate::platform::JobContext;
use crate::reasoning::equal::outcome::NoProof;
use crate::reasoning::equal::{Comparison, Fault, Outcome, PROGRESS_STEPS, Side};
use crate::rules::board::Numbers;
use crate::rules::level::Domain;
use crate::rules::optics::Kind;
use crate::rules::trace::Status;
use crate::rules::verify::{Net, Schematic};

/// The outcome, once it has been seen not to depend on the number of threads.
#[track_caller]
fn outcome(comparison: &Comparison) -> Outcome {
    let outcome = comparison.run(&JobContext::on_threads(1));
    assert_eq!(comparison.run(&JobContext::on_threads(3)), outcome);
    outcome
}

impl Schematic {
    /// A counter that goes up while `enable` is set, and back to 0 on `reset`.
    fn counter(&mut self, bits: usize, enable: Net, reset: Net) -> Vec<Net> {
        let count: Vec<Net> = (0..bits).map(|_| self.gate(Kind::Phosphor, &[])).collect();
        let goes_on = self.gate(Kind::Not, &[reset]);
        for (&bit, next) in count.iter().zip(self.sum(&count, &[enable])) {
            let kept = self.gate(Kind::And, &[next, goes_on]);
            self.feed(bit, &[kept]);
        }
        count
    }

    /// Two NOR gates that feed each other. The first is lit after `set`, and the second after `reset`.
    fn latch(&mut self, set: Net, reset: Net) -> [Net; 2] {
        let high = self.gate(Kind::Nor, &[]);
        let low = self.gate(Kind::Nor, &[set, high]);
        self.feed(high, &[reset, low]);
        [high, low]
    }
}

#[test]
fn beyond_32_bits_or_with_memory_agreement_is_no_proof() {
    let passing = |bits, delays: bool| {
        twins(|it, _| {
            let mut n = it.input("n", bits);
            if delays {
                n[0] = it.gate(Kind::Phosphor, &[n[0]]);
            }
            it.output("out", &n);
        })
    };
    assert_eq!(outcome(&passing(32, false)), Outcome::Proven { input_bits: 32 });
    for (comparison, reason) in
        [(passing(33, false), NoProof::TooWide { bits: 33 }), (passing(1, true), NoProof::Phosphors)]
    {
        let context = JobContext::on_threads(2);
        assert!(matches!(comparison.run(&context), Outcome::Tested { steps: 1_000_000.., why } if why == reason));
        assert_eq!(context.progress.steps(), PROGRESS_STEPS);
        context.progress.cancel();
        assert_eq!(comparison.run(&context), Outcome::Cancelled);
    }
}

#[test]
fn faults_that_even_inputs_would_never_meet_are_found() {
    let shown_by = |is_faulty: fn(&mut Schematic, &[Net], &[Net]) -> Net| {
        let found = difference(outcome(&twins(|it, is_given| {
            let (a, b) = (it.input("a", 48), it.input("b", 48));
            let out = if is_given { is_faulty(it, &a, &b) } else { it.dark() };
            it.output("out", &[out]);
        })));
        let [row] = &found.rows[..] else { panic!("{found:?}") };
        [row[0], row[1]]
    };
    let all = (1 << 48) - 1;
    assert_eq!(shown_by(|it, a, b| it.all(&[a, b].concat())), [all, all]);
    assert_eq!(shown_by(|it, a, _| it.equals(a, 1 << 37)), [1 << 37, 0]);
    // A carry would ripple all the way, and neither number is a corner.
    let [a, b] = shown_by(|it, a, b| {
        let mut conditions: Vec<Net> = a.iter().zip(b).map(|(&a, &b)| it.gate(Kind::Xor, &[a, b])).collect();
        conditions.push(it.equals(&a[..6], 0b101001));
        it.all(&conditions)
    });
    assert_eq!((a ^ b, a & 63), (all, 0b101001));
}

#[test]
fn a_counter_is_left_alone_long_enough_to_carry() {
    let found = difference(outcome(&twins(|it, is_given| {
        let (enable, reset) = (it.input("enable", 1), it.input("reset", 1));
        let count = it.counter(if is_given { 12 } else { 13 }, enable[0], reset[0]);
        it.output("count", &count);
    })));
    assert_eq!(found.fault, Fault::Wrong { output: "count".into(), wanted: 4096, got: 0 });
    assert_eq!(found.rows.iter().rev().skip(1).take_while(|row| row[1] == 0).filter(|row| row[0] == 1).count(), 4096);
}

#[test]
fn an_address_comes_back_and_the_run_is_cut_to_what_matters() {
    // The faulty machine notices when a wide address with a certain ending is the one of three steps before.
    let found = difference(outcome(&twins(|it, is_given| {
        let address = it.input("address", 40);
        let mut conditions = vec![it.equals(&address[..5], 0b10110)];
        for &bit in &address {
            let old = (0..3).fold(bit, |bit, _| it.gate(Kind::Phosphor, &[bit]));
            let differs = it.gate(Kind::Xor, &[bit, old]);
            conditions.push(it.gate(Kind::Not, &[differs]));
        }
        let out = if is_given { it.all(&conditions) } else { it.dark() };
        it.output("out", &[out]);
    })));
    assert_eq!((found.rows.len(), &found.rows[0], &found.rows[1..3]), (4, &found.rows[3], &[vec![0], vec![0]][..]));
}

#[test]
fn a_machine_with_no_inputs_gets_one_long_run() {
    let found = difference(outcome(&twins(|it, is_given| {
        let dark = it.dark();
        let lit = it.gate(Kind::Not, &[dark]);
        let count = it.counter(if is_given { 11 } else { 12 }, lit, dark);
        it.output("count", &count);
    })));
    assert_eq!(found.rows, vec![Vec::<u64>::new(); 2049]);
}

#[test]
fn latches_are_compared_after_the_lead_in_and_within_the_domain() {
    // One gives its high gate, and the other the opposite of its low one. They differ while both inputs are set.
    let latches = || {
        twins(|it, is_given| {
            let (set, reset) = (it.input("set", 1), it.input("reset", 1));
            let [high, low] = it.latch(set[0], reset[0]);
            let out = if is_given { it.gate(Kind::Not, &[low]) } else { high };
            it.output("q", &[out]);
        })
    };
    assert_eq!(difference(outcome(&latches())).rows, [[1, 1]]);

    let row = |set, reset| Numbers::from([("set".into(), set), ("reset".into(), reset)]);
    let mut domain = Domain { never: vec![row(1, 1)], lead_in: vec![row(1, 1), row(0, 1)], ..Domain::default() };
    assert!(matches!(outcome(&latches().within(&domain)), Outcome::Tested { steps: 10_000.., why: NoProof::Loop }));
    domain.never.clear();
    assert_eq!(difference(outcome(&latches().within(&domain))).rows, [[1, 1], [0, 1], [1, 1]]);
}

#[test]
fn a_machine_that_alone_does_not_settle_differs() {
    let ringing = |side| {
        twins(|it, is_given| {
            let go = it.input("go", 1);
            let nand = it.gate(Kind::Nand, &[]);
            it.feed(nand, &[go[0], if is_given == (side == Side::Given) { nand } else { go[0] }]);
            it.output("q", &[nand]);
        })
    };
    for side in [Side::Wanted, Side::Given] {
        let found = difference(outcome(&ringing(side)));
        assert_eq!((found.rows, found.fault), (vec![vec![1]], Fault::Unsettled { side, status: Status::Unstable }));
        assert_eq!(outcome(&ringing(side).within(&Domain::default())).agrees(), side == Side::Wanted);
    }
}
