//! The goal of a rules file, or those that the user gives instead.

use crate::choices::Choices;
use crate::compile::Compiler;
use crate::conditions::Conditions;
use crate::graph::{FALSE, Id, TRUE};
use crate::operator::Operator;
use crate::syntax::{self, ExpressionKind};
use crate::things::Things;
use crate::variables::Variables;
use fewest_text::toml::Field;
use fewest_text::{Result, Span};

pub(crate) struct Goal {
    pub holds: Id,
    pub text: String,
    /// Whether it tells interchangeable things apart.
    pub sees_things: bool,
}

pub(crate) fn read(
    own: Field<'_>,
    variables: &Variables,
    things: &Things,
    choices: &Choices<'_>,
    compiler: &mut Compiler<'_>,
) -> Result<Option<Goal>> {
    let mut goal = None;
    if own.item.is_some() {
        let conditions = Conditions::read(own.one_or_many())?;
        let holds = compiler.strictly(|compiler| conditions.compile(compiler))?;
        goal = Some(Goal { holds, text: conditions.text(), sees_things: false });
    }
    if choices.goals.is_empty() {
        return Ok(goal);
    }
    let given = choices.goals.iter().map(|&text| read_given(text, variables, things, compiler));
    let given = given.collect::<Result<Vec<_>>>()?;
    Ok(Some(Goal {
        holds: given.iter().try_fold(FALSE, |any, goal| compiler.graph.or(any, goal.holds))?,
        text: fewest_text::joined(given.iter().map(|goal| &goal.text), ", or "),
        sees_things: given.iter().any(|goal| goal.sees_things),
    }))
}

/// A condition, or values for some of the variables.
fn read_given(
    text: Span<'_>,
    variables: &Variables,
    things: &Things,
    compiler: &mut Compiler<'_>,
) -> Result<Goal> {
    let goal = |holds, sees_things| Goal { holds, text: text.trim().to_string(), sees_things };
    let no_state = match variables.read_given(text) {
        Ok(values) => {
            let mut holds = TRUE;
            for (cell, value) in values.iter().enumerate().filter_map(|(cell, value)| Some((cell, (*value)?)))
            {
                let value = compiler.graph.constant(value)?;
                let is_equal = compiler.graph.binary(Operator::Equal, compiler.state[cell], value)?;
                holds = compiler.graph.and(holds, is_equal)?;
            }
            return Ok(goal(holds, things.cells.iter().any(|&cell| values[cell].is_some())));
        }
        Err(error) => error,
    };
    let as_condition = syntax::expression(text).and_then(|expression| {
        if matches!(expression.form, ExpressionKind::Number(_)) {
            return Err(no_state.clone());
        }
        let compile =
            |compiler: &mut Compiler<'_>| compiler.strictly(|compiler| compiler.condition(&expression));
        match compile(compiler) {
            Ok(holds) => Ok(goal(holds, false)),
            Err(_) => Ok(goal(compiler.seeing_things(compile)?, true)),
        }
    });
    let is_condition = ["==", "!=", "<", ">"].iter().any(|operator| text.contains(operator));
    as_condition.map_err(|error| if is_condition { error } else { no_state })
}
