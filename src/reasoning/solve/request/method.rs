//! The methods of search. `strategy/method_choice.rs` chooses among them.

/// How a search branches. All three are exact: they find the same wins, at very different costs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Method {
    /// Gives each target a route, path by path. On open boards it is far the fastest.
    Routes,
    /// Gives each target a route without telling paths apart, which suits boards crowded with forks.
    Floods,
    /// Tries each tool on the present light. It takes any board, also those past the limits of the other two.
    Light,
}
