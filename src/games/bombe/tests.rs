use rand::RngExt as _;

use super::deduce::best_guess;
use super::*;

fn code(digits: &str) -> Code {
    Code::new(digits.bytes().map(|digit| digit - b'1'))
}

fn enter(round: &mut Round, guess: Code) -> Result<Grade, Rejection> {
    round.fill(guess);
    round.submit()
}

/// As one would with pegs: strike out the exact pairs, then each remaining peg strikes out one of its colour.
fn graded_by_striking_out(guess: &[Hue], secret: &[Hue]) -> Grade {
    let (spare, mut unmatched): (Vec<Hue>, Vec<Hue>) = guess.iter().zip(secret).filter(|(a, b)| a != b).unzip();
    let mut strike = |hue: &Hue| unmatched.iter().position(|other| other == hue).map(|at| unmatched.remove(at));
    Grade { placed: (guess.len() - spare.len()) as u8, misplaced: spare.iter().filter_map(&mut strike).count() as u8 }
}

#[test]
fn every_pair_of_four_places_and_a_sample_of_six_is_graded_as_by_striking_out_pegs() {
    for (places, stride, count) in [(4, 1, 1296), (6, 85, 549)] {
        let spell = |number: usize| (0..places).map(|place| (number / 6usize.pow(place) % 6) as Hue).collect();
        let rows: Vec<Vec<Hue>> =
            (0..count).map(|number| spell(number * stride)).chain([vec![5; places as usize]]).collect();
        for (guess, secret) in rows.iter().flat_map(|guess| rows.iter().map(move |secret| (guess, secret))) {
            assert_eq!(
                Code::new(guess.clone()).grade(Code::new(secret.clone())),
                graded_by_striking_out(guess, secret)
            );
        }
    }
}

/// The guesses that the machine takes for each code that fits `clues`, counting those already made.
fn guesses_taken(clues: &[Clue]) -> Vec<usize> {
    let (guess, _) = best_guess(4, clues).unwrap();
    let mut grades: Vec<Grade> = fitting(4, clues).iter().map(|&secret| guess.grade(secret)).collect();
    grades.sort_by_key(|grade| (grade.placed, grade.misplaced));
    grades.dedup();
    let onward = |grade: Grade| match grade.placed {
        4 => vec![clues.len() + 1],
        _ => guesses_taken(&[clues, &[Clue::Graded(guess, grade)]].concat()),
    };
    grades.into_iter().flat_map(onward).collect()
}

#[test]
fn the_machine_reproduces_knuths_result_for_four_places() {
    assert_eq!(best_guess(4, &[]), Some((code("1122"), 256)));
    let taken = guesses_taken(&[]);
    assert_eq!((taken.len(), taken.iter().max(), taken.iter().sum()), (1296, Some(&5), 5801));
}

#[test]
fn skipping_symmetric_guesses_changes_no_choice_even_with_locks() {
    let mut random = crate::rules::verify::seeded(6);
    for seed in 0..40 {
        let mut round = Round::new(seed, 1);
        enter(&mut round, Code::new((0..4).map(|_| random.random_range(2..5)))).unwrap();
        (0..seed % 3).try_for_each(|_| round.assist().map(drop)).unwrap();
        let fits = fitting(4, round.clues());
        let merit = |&guess: &Code| {
            let mut left = [0; 25];
            fits.iter()
                .map(|&code| guess.grade(code))
                .for_each(|grade| left[usize::from(5 * grade.placed + grade.misplaced)] += 1);
            (left.into_iter().max(), !fits.contains(&guess))
        };
        let keeps_locks =
            |guess: &Code| (0..4).all(|at| !round.is_locked(at) || guess.hue(at) == round.secret().hue(at));
        assert_eq!(
            best_guess(4, round.clues()).map(|(guess, _)| guess),
            Code::all(4).filter(keeps_locks).min_by_key(merit)
        );
    }
}

#[test]
fn a_review_counts_what_each_guess_ruled_out() {
    // Only the 5⁴ codes without a 1 give 1111 no mark, and only the 4⁴ without a 1 or a 2 give 1122 none.
    let (secret, guess) = (code("3456"), code("1111"));
    let [Remark { fitted, player, machine }] = review(secret, &[Clue::Graded(guess, guess.grade(secret))])[..] else {
        panic!("one guess has one remark")
    };
    assert_eq!((fitted, player.ruled_out, player.worst_case), (1296, 1296 - 625, 625));
    assert_eq!((machine.guess, machine.ruled_out, machine.worst_case), (code("1122"), 1296 - 256, 256));
}

#[test]
fn rounds_grow_then_tighten_and_their_scores_add_up() {
    let (mut run, mut shapes, mut total) = (BombeRun::new(1), Vec::new(), 0);
    for number in 1..=14 {
        shapes.push((run.round().places(), run.round().guesses_allowed()));
        let secret = run.round().secret();
        run.round_mut().assist().unwrap();
        enter(run.round_mut(), secret).unwrap();
        total += 100 * number + 15 * (run.round().guesses_allowed() as u32 - 1) + 40;
        run.next_round();
        assert_eq!(run.score(), total);
    }
    let later = [14, 14, 14, 13, 12, 11, 10, 9, 8, 7, 7, 7].map(|guesses| (6, guesses));
    assert_eq!(shapes, [&[(4, 10), (5, 12)], &later[..]].concat());
}

#[test]
fn assist_prefers_a_wrong_place_and_a_refusal_costs_nothing() {
    let mut round = Round::new(3, 1);
    let secret = round.secret();
    round.set(0, Some(secret.hue(0))).unwrap();
    round.set(3, Some((secret.hue(3) + 1) % HUES)).unwrap();
    assert_eq!([round.assist(), round.assist(), round.assist()], [Ok(3), Ok(1), Err(Rejection::NoCharge)]);
    assert_eq!((round.submit(), round.set(3, None)), (Err(Rejection::Unfinished), Err(Rejection::Locked)));
    assert_eq!(fitting(4, round.clues()).len(), 36);
    let wrong = Code::new(secret.hues().map(|hue| (hue + 1) % HUES));
    enter(&mut round, wrong).unwrap();
    assert_eq!((enter(&mut round, wrong), round.guesses_left()), (Err(Rejection::Tried(1)), 9));
    assert_eq!(round.contradiction(), Some((1, Grade { placed: 4, misplaced: 0 })));
}

#[test]
fn a_run_reads_back_equal_and_its_daily_result_holds_no_colour() {
    for mut run in [BombeRun::new(u64::MAX), BombeRun::daily(20_270_621)] {
        let secret = run.round().secret();
        enter(run.round_mut(), Code::new(secret.hues().map(|hue| (hue + 1) % HUES))).unwrap();
        run.round_mut().assist().unwrap();
        run.round_mut().set(2, Some(5)).unwrap();
        assert_eq!(toml::from_str::<BombeRun>(&toml::to_string(&run).unwrap()).unwrap(), run);
        enter(run.round_mut(), secret).unwrap();
        assert_eq!(toml::from_str::<BombeRun>(&toml::to_string(&run).unwrap()).unwrap(), run);
        if run.is_daily {
            let result = run.result();
            let (heading, grades) = result.split_once('\n').unwrap();
            assert_eq!(heading, "Solstice Bombe 2027-06-21: 2/12");
            assert!(grades.ends_with("\nassist\n◆◆◆◆◆") && !grades.contains(char::is_numeric));
        }
    }
}
