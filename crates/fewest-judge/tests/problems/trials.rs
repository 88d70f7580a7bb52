//! One input of a stress test.

use fewest_judge::stress::{Ran, Trial, Unjudged, attempt};

#[test]
fn an_input_that_cannot_be_judged_is_not_passed() {
    let problem = fewest_judge::find("jugs").unwrap();
    let mut program = |_: &str| Ran::Finished(String::new());
    assert!(matches!(attempt(problem, "3 five 4", &mut program), Err(Unjudged::Unreadable(_))));
    assert!(matches!(attempt(problem, "4 6 2", &mut program), Err(Unjudged::Invalid)));
    assert!(matches!(attempt(problem, "3 5 4", &mut program), Ok(Trial::Failed(_))));
}
