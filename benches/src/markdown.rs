//! Figures and tables, as the manual prints them.

/// To three digits at most, which is more than two runs agree on.
pub fn rounded(value: f64) -> String {
    if value < 20.0 {
        return format!("{value:.1}");
    }
    let unit = 10_f64.powf((value.log10().floor() - 2.0).max(0.0));
    let mut digits = format!("{:.0}", (value / unit).round() * unit);
    for at in (1..digits.len()).rev().skip(2).step_by(3) {
        digits.insert(at, ',');
    }
    digits
}

/// A column of names, and columns of figures.
pub fn table(
    names: &str,
    figures: impl IntoIterator<Item = String>,
    rows: impl IntoIterator<Item = Vec<String>>,
) -> String {
    let header: Vec<_> = [names.to_owned()].into_iter().chain(figures).collect();
    let rule = (0..header.len()).map(|column| if column == 0 { "---" } else { "---:" }.into());
    let lines = [header, rule.collect()].into_iter().chain(rows);
    lines.map(|cells| format!("| {} |\n", cells.join(" | "))).collect()
}
