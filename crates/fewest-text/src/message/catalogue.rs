//! The Fluent files of each language, and the functions that they may call.

use std::sync::LazyLock;

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource, FluentValue};
use serde::Deserialize;

use crate::phrases;

macro_rules! files {
    ($($name:literal)*) => {
        &[$([
            include_str!(concat!("../../catalogue/en/", $name, ".ftl")),
            include_str!(concat!("../../catalogue/zh/", $name, ".ftl")),
        ]),*]
    };
}

/// Each file of the catalogue, by [`Language`].
pub const FILES: &[[&str; 2]] =
    files!("app" "boards" "graphs" "judge" "page" "permutations" "puzzles" "rules" "text");

type Bundle = FluentBundle<FluentResource>;

/// What people are spoken to in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(from = "String")]
#[allow(missing_docs, reason = "each is named after itself")]
pub enum Language {
    #[default]
    English,
    Chinese,
}

impl From<String> for Language {
    /// From a locale's name, such as `zh-CN`.
    fn from(locale: String) -> Self {
        if locale.starts_with("zh") { Self::Chinese } else { Self::English }
    }
}

impl Language {
    /// The words of an entry. The tests see to it that every id has one, and gets its arguments.
    /// Where it has an `attribute` of that name, that is said in their place.
    pub(super) fn format(self, id: &str, attribute: Option<&str>, arguments: &FluentArgs<'_>) -> String {
        static ENGLISH: LazyLock<Bundle> = LazyLock::new(|| Language::English.bundle("en"));
        static CHINESE: LazyLock<Bundle> = LazyLock::new(|| Language::Chinese.bundle("zh"));
        let bundle = match self {
            Self::English => &ENGLISH,
            Self::Chinese => &CHINESE,
        };
        let message = bundle.get_message(id).expect("every id has an entry");
        let special =
            attribute.and_then(|name| message.get_attribute(name)).map(|attribute| attribute.value());
        let pattern = special.or(message.value()).expect("every entry has words");
        let mut errors = Vec::new();
        let words = bundle.format_pattern(pattern, Some(arguments), &mut errors);
        assert!(errors.is_empty(), "{id}: {errors:?}");
        words.into_owned()
    }

    fn bundle(self, locale: &str) -> Bundle {
        let mut bundle = Bundle::new_concurrent(vec![locale.parse().expect("it is a locale")]);
        // A terminal would show the marks that isolate right-to-left text.
        bundle.set_use_isolating(false);
        bundle.add_function("COUNTED", counted).expect("its name is free");
        bundle.add_function("AMOUNT", amount).expect("its name is free");
        bundle.add_function("GROUPED", grouped).expect("its name is free");
        for files in FILES {
            let resource = FluentResource::try_new(files[self as usize].to_owned()).expect("it is Fluent");
            bundle.add_resource(resource).expect("no id is used twice");
        }
        bundle
    }
}

fn text_of(value: Option<&FluentValue<'_>>) -> String {
    match value {
        Some(FluentValue::String(text)) => text.to_string(),
        Some(FluentValue::Number(number)) => number.as_string().into_owned(),
        _ => String::new(),
    }
}

/// `COUNTED($count, "row")` is `1 row` or `1234 rows`.
fn counted<'a>(arguments: &[FluentValue<'a>], _: &FluentArgs<'_>) -> FluentValue<'a> {
    phrases::counted(text_of(arguments.first()), &text_of(arguments.get(1))).into()
}

/// `AMOUNT($count, "row")` is `1 row` or `1,234 rows`.
fn amount<'a>(arguments: &[FluentValue<'a>], _: &FluentArgs<'_>) -> FluentValue<'a> {
    phrases::amount(text_of(arguments.first()), &text_of(arguments.get(1))).into()
}

/// `GROUPED($count)` is `1,234`.
fn grouped<'a>(arguments: &[FluentValue<'a>], _: &FluentArgs<'_>) -> FluentValue<'a> {
    phrases::grouped(text_of(arguments.first())).into()
}
