//! The part of the catalogue that the playground's page says itself.

use std::collections::BTreeMap;

use fluent_syntax::ast::{Entry, Expression, InlineExpression, PatternElement};

/// The script `phrases.js`, which `text.js` imports.
pub fn page_script() -> String {
    let english = phrases(include_str!("../../catalogue/en/page.ftl"));
    let chinese = phrases(include_str!("../../catalogue/zh/page.ftl"));
    format!("export const PHRASES = {};\n", serde_json::json!({ "en": english, "zh": chinese }))
}

fn phrases(file: &str) -> BTreeMap<&str, String> {
    let resource = fluent_syntax::parser::parse_runtime(file).expect("it is Fluent");
    let phrase = |entry| match entry {
        Entry::Message(message) => {
            Some((message.id.name, message.value?.elements.iter().map(part).collect()))
        }
        _ => None,
    };
    resource.body.into_iter().filter_map(phrase).collect()
}

/// A variable becomes `{name}`, and `AMOUNT($name, "noun")` becomes `{name:noun}`.
fn part(element: &PatternElement<&str>) -> String {
    use InlineExpression::{FunctionReference, StringLiteral, VariableReference};
    let expression = match element {
        PatternElement::TextElement { value } => return (*value).to_owned(),
        PatternElement::Placeable { expression: Expression::Inline(expression) } => expression,
        PatternElement::Placeable { .. } => panic!("the page has no selectors"),
    };
    match expression {
        StringLiteral { value } => (*value).to_owned(),
        VariableReference { id } => format!("{{{}}}", id.name),
        FunctionReference { id: function, arguments }
            if let ("AMOUNT", [VariableReference { id }, StringLiteral { value: noun }]) =
                (function.name, &arguments.positional[..]) =>
        {
            format!("{{{}:{noun}}}", id.name)
        }
        _ => panic!("the page fills in only variables and amounts"),
    }
}
