//! What a search is doing while it runs.

use std::sync::Arc;

use fewest::{Activity, Progress, TableKind};

use crate::words;

/// Hears of a search's progress, or of its activity.
type Listener<T> = Option<Arc<dyn Fn(&T) + Send + Sync>>;

/// Tells `hear` all that a `listener` of the [options](fewest::Options) is told.
pub fn also_hear<T: 'static>(listener: &mut Listener<T>, hear: impl Fn(&T) + Send + Sync + 'static) {
    let earlier = listener.take();
    *listener = Some(Arc::new(move |news: &T| {
        hear(news);
        if let Some(earlier) = &earlier {
            earlier(news);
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
