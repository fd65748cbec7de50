//! The command line: its grammar, and the dispatch to one file for each command.

mod account;
mod bench;
mod boards;
mod check;
mod csv_inputs;
mod csv_output;
mod data;
mod destinations;
mod dialogue;
mod engine;
mod equal;
mod figures;
mod generate;
mod level_args;
mod levels;
mod lines;
mod mismatch_files;
mod output;
mod pack;
mod process_tree;
mod progress;
mod protocol;
mod publish;
mod rate;
mod render;
mod repair;
mod rivals;
mod run;
mod runner;
mod share;
mod solve;
mod status;
mod trace;
mod verify;
mod verilog;
mod window;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::Parser as _;

use crate::games::flow::Destination;
use crate::platform::{alert_if_unread, close_own_console, on_crash};
use crate::rules::text::{escaped_lines, steers_terminal};
use level_args::{LevelArgs, load_level};
use output::{Output, deliver, notice};
use status::ExitStatus;
use window::WindowArgs;

/// A puzzle game about routing sunlight. With no command, it opens the game.
#[derive(clap::Parser)]
#[command(name = "solstice", version, args_conflicts_with_subcommands = true)]
#[command(after_help = "Exit status: 0 done, 1 a check failed, 2 bad input, bad usage or no GPU where one is needed.")]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    window: WindowArgs,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Play a level or a pack in a window
    Play {
        /// A level file, a folder of levels, or a packed file
        file: PathBuf,
        #[command(flatten)]
        window: WindowArgs,
    },
    /// Open the level editor
    Edit {
        /// A level file, which is made on the first save if it does not exist yet; or a pack
        file: Option<PathBuf>,
        #[command(flatten)]
        window: WindowArgs,
    },
    /// Open the Workshop, to build a machine and watch it run
    Workshop {
        /// A machine's file; or a level, of which a copy is opened with its solution built in
        file: Option<PathBuf>,
        #[command(flatten)]
        window: WindowArgs,
    },
    /// Build a computer of light, level by level
    Engine {
        /// A level's name, such as half-adder, or its number from 1; without one the map opens
        level: Option<String>,
        #[command(flatten)]
        window: WindowArgs,
    },
    /// Break a code of light before the sun sets
    Bombe {
        /// Play the run of this seed from its start, as practice that is not saved
        #[arg(long)]
        seed: Option<u64>,
        #[command(flatten)]
        window: WindowArgs,
    },
    /// Trace a level, and say whether it is won and why not
    Trace(trace::Args),
    /// Run a machine step by step, and print its outputs as CSV
    Run(run::Args),
    /// Prove that two machines give the same outputs for every input, or print an input that shows that they do not
    Equal(equal::Args),
    /// Print a machine as a Verilog module
    Verilog(verilog::Args),
    /// Draw a level as the game does; or its puzzle, a pack's cover, or a looping animation
    Render(render::Args),
    /// Compare the CPU with the GPU, or with your tracer, on random boards; shrink and draw any mismatch
    Verify(verify::Args),
    /// Print the random boards of `verify`, one JSON object a line
    Boards(boards::Args),
    /// Search for the solution with the fewest tools, ignoring any stored one
    Solve(solve::Args),
    /// Say whether levels are fair, with the evidence when they are not
    Check(check::Args),
    /// Make a draft fair with few changes, and keep its stored solution
    Repair(repair::Args),
    /// Estimate how hard levels are for a person, and say which are the same puzzle
    Rate(rate::Args),
    /// Make a level that is proven fair
    Generate(generate::Args),
    /// Write a folder of levels as one file, to send
    Pack(pack::PackArgs),
    /// Turn a packed file back into a folder; nothing is overwritten
    Unpack(pack::UnpackArgs),
    /// Write a level, a machine or a pack as one web page that needs no other file
    Publish(publish::Args),
    /// Print a level or a pack as a share code
    Share {
        /// A level file, a folder of levels, or a packed file
        file: PathBuf,
    },
    /// Turn a share code back into a level file or a packed file
    Unshare(share::UnshareArgs),
    /// Write your progress, settings, levels and drafts as one file, for another computer or a browser
    Export {
        /// Write it here instead of to standard output
        #[arg(short, long, value_name = "FILE")]
        output: Option<PathBuf>,
    },
    /// Add what such a file holds to your own; nothing is lost
    Import {
        /// A file from `export`, or from Export data in the settings
        file: PathBuf,
    },
    /// Time the GPU beside the CPU
    Bench(bench::Args),
}

pub fn run() -> ExitCode {
    on_crash(|_| {});
    let cli = Cli::try_parse().unwrap_or_else(|error| {
        // A file that is dropped on the program arrives as an unknown command.
        if cfg!(windows) && error.use_stderr() {
            close_own_console();
            alert_if_unread(&error.to_string());
        }
        // The message may quote an argument, such as a file's name that the shell has filled in.
        if error.use_stderr() && std::env::args_os().any(|word| word.to_string_lossy().contains(steers_terminal)) {
            let _ = write!(io::stderr(), "{}", escaped_lines(&error.to_string()));
            std::process::exit(ExitStatus::BadInput as i32);
        }
        error.exit()
    });
    let mut out = Output::new(io::BufWriter::new(io::stdout().lock()));
    let ran = dispatch(cli, &mut out).and_then(|status| Ok(out.flush().map(|()| status)?));
    let status = ran.unwrap_or_else(|error| {
        notice(format!("{error:#}"));
        ExitStatus::BadInput
    });
    ExitCode::from(status as u8)
}

fn dispatch(cli: Cli, out: &mut Output<impl Write>) -> Result<ExitStatus> {
    match cli.command {
        None => Ok(cli.window.open(Ok(Destination::Title))),
        Some(Command::Play { file, window }) => Ok(window.open(destinations::to_play(&file))),
        Some(Command::Pack(args)) => pack::pack(&args, out),
        Some(Command::Unpack(args)) => pack::unpack(&args, out),
        Some(Command::Publish(args)) => publish::run(&args, out),
        Some(Command::Render(args)) => render::run(&args, out),
        Some(Command::Trace(args)) => trace::run(&args, out),
        Some(Command::Run(args)) => run::run(&args, out),
        Some(Command::Equal(args)) => equal::run(&args, out),
        Some(Command::Verilog(args)) => verilog::run(&args, out),
        Some(Command::Bench(args)) => bench::run(&args, out),
        Some(Command::Solve(args)) => solve::run(&args, out),
        Some(Command::Check(args)) => check::run(&args, out),
        Some(Command::Repair(args)) => repair::run(&args, out),
        Some(Command::Rate(args)) => rate::run(&args, out),
        Some(Command::Generate(args)) => generate::run(&args, out),
        Some(Command::Edit { file, window }) => Ok(window.open(destinations::to_edit(file.as_deref()))),
        Some(Command::Workshop { file, window }) => Ok(window.open(destinations::to_the_workshop(file.as_deref()))),
        Some(Command::Engine { level, window }) => Ok(window.open(destinations::to_the_engine(level.as_deref()))),
        Some(Command::Bombe { seed, window }) => Ok(window.open(Ok(Destination::Bombe(seed)))),
        Some(Command::Share { file }) => share::share(&file, out),
        Some(Command::Unshare(args)) => share::unshare(&args, out),
        Some(Command::Export { output }) => data::export(output.as_deref(), out),
        Some(Command::Import { file }) => data::import(&file, out),
        Some(Command::Verify(args)) => verify::run(&args, out),
        Some(Command::Boards(args)) => boards::run(&args, out),
    }
}
