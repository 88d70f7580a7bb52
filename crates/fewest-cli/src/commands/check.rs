//! A checker with testlib's arguments, exit statuses and verdict lines.

use std::path::Path;

use fewest::Options;
use fewest_judge::Verdict;

use crate::args::CheckArgs;
use crate::ending::note;
use crate::files;

pub const JUDGE_AT_FAULT: u8 = 3;

pub fn run(args: &CheckArgs) -> u8 {
    let (status, word, message) = match verdict(args) {
        Ok(Ok(remark)) => (0, "ok", remark.unwrap_or_else(|| "accepted".to_owned())),
        Ok(Err(fault)) if fault.is_malformed => (2, "wrong output format", fault.message),
        Ok(Err(fault)) => (1, "wrong answer", fault.message),
        Err(cause) => (JUDGE_AT_FAULT, "FAIL", cause),
    };
    note(format_args!("{word} {message}"));
    status
}

/// An error is the fault of the input or of the jury's answer.
fn verdict(args: &CheckArgs) -> Result<Verdict, String> {
    let read = |path: &Path| files::input(path).map_err(|error| error.to_string());
    let (problem, text) =
        (fewest_judge::find(&args.problem).map_err(|error| error.to_string())?, read(&args.input)?);
    let input = problem.read(text).map_err(|error| error.to_string())?;
    let answers = input.solve(&Options::default()).map_err(|limit| limit.to_string())?;
    if let Some(path) = &args.answer {
        answers
            .check(&read(path)?.span())
            .map_err(|fault| format!("the jury's answer is not right: {}", fault.message))?;
    }
    Ok(read(&args.output).map_or_else(
        |message| Err(fewest_judge::Fault { is_malformed: true, message }),
        |output| answers.check(&output.span()),
    ))
}
