//! What a search is doing while it runs.

use std::sync::Arc;

use fewest::{Activity, Options, Progress, TableKind};

use crate::words;

/// Tells `hear` what a search is doing, beside whoever hears of it already.
pub fn also_hear(options: &mut Options, hear: impl Fn(&Activity) + Send + Sync + 'static) {
    let earlier = options.activity.take();
    options.activity = Some(Arc::new(move |activity: &Activity| {
        hear(activity);
        if let Some(earlier) = &earlier {
            earlier(activity);
        }
    }));
}

/// On one line. `rate` is the states a second, once that is known.
pub fn describe(activity: &Activity, rate: Option<f64>) -> String {
    match *activity {
        Activity::Searching(Progress { engine, depth, visited, .. }) => {
            let rate =
                rate.map(|rate| format!(", {} a second", words::grouped(rate as u64))).unwrap_or_default();
            format!("depth {depth}, {}{rate}, {engine}", words::amount(visited, "state"))
        }
        Activity::Building { tables: TableKind::Tier(tier), bytes } => {
            format!("building pattern databases, set {}, {}", tier + 1, words::bytes(bytes))
        }
        Activity::Building { bytes, .. } => format!("building a distance table, {}", words::bytes(bytes)),
        _ => String::new(),
    }
}
