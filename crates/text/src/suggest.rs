/// The candidate that `typed` is most likely a slip for, if any is close.
///
/// ```
/// assert_eq!(turnwise_text::closest("Baloons", ["gears", "balloons"]), Some("balloons"));
/// assert_eq!(turnwise_text::closest("chess", ["gears", "balloons"]), None);
/// ```
pub fn closest<'a>(typed: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed = typed.to_lowercase();
    let slips = |candidate: &str| strsim::osa_distance(&typed, &candidate.to_lowercase());
    let scored = candidates.into_iter().map(|candidate| (slips(candidate), candidate));
    let close = scored.filter(|(slips, candidate)| *slips <= (candidate.len() + 1) / 3);
    close.min_by_key(|(slips, _)| *slips).map(|(_, candidate)| candidate)
}
