//! Numbers as spreadsheets write them, in any country.

/// Above any `u64`, and low enough that no sum or product of cells overflows.
const LIMIT: f64 = 2e19;

/// Reads a cell that held a whole number, so that `1,234` and `1.234` are both 1234.
pub fn whole(cell: &str) -> Option<f64> {
    read(cell, true)
}

/// Reads a cell that may have decimals, so that `29,970` and `29.970` are both 29.97.
pub fn decimal(cell: &str) -> Option<f64> {
    read(cell, false)
}

/// What the last digit is worth, if the cell has an exponent: 1e9 in `1.23457E+14`.
pub fn last_digit_worth(cell: &str) -> Option<f64> {
    let (mantissa, exponent) = cell.trim().split_once(['E', 'e'])?;
    let decimals = mantissa.split_once(['.', ',']).map_or(0, |(_, decimals)| decimals.len());
    Some(10_f64.powf(exponent.parse::<f64>().ok()? - decimals as f64))
}

fn read(cell: &str, was_whole: bool) -> Option<f64> {
    let number = match cell.parse::<i64>() {
        Ok(as_written) => as_written as f64,
        Err(_) => undress(cell, was_whole)?.parse().ok()?,
    };
    (number.abs() < LIMIT).then_some(number)
}

/// The cell without thousands separators, and with a point before any decimals.
fn undress(cell: &str, was_whole: bool) -> Option<String> {
    let padding = |c: char| c.is_whitespace() || matches!(c, '\'' | '’' | '"' | '=');
    let cell = cell.replace(padding, "").replace('−', "-");
    let Some(last) = cell.rfind(['.', ',']) else { return Some(cell) };
    let (before, mark, after) = (&cell[..last], &cell[last..=last], &cell[last + 1..]);

    let in_threes = |digits: &str| {
        let mut groups = digits.trim_start_matches('-').split(['.', ',']);
        groups.next().is_some_and(|first| (1..=3).contains(&first.len()) && !first.starts_with('0'))
            && groups.all(|group| group.len() == 3 && group.bytes().all(|byte| byte.is_ascii_digit()))
    };
    let joined = before.replace(['.', ','], "");
    let only_mark = joined.len() == before.len();
    if (before.contains(mark) || only_mark && was_whole) && in_threes(&cell) {
        Some(format!("{joined}{after}"))
    } else {
        (only_mark || in_threes(before)).then(|| format!("{joined}.{after}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn whole_number_reads_in_any_dress() {
        for cell in ["1234", "1,234", "1.234", "1\u{202F}234", "1'234", "1,234.00", "1.234,000", "1234,0", "1,234E+03"]
        {
            assert_eq!(whole(cell), Some(1234.0), "{cell}");
        }
        assert_eq!(whole("−1.234.567"), Some(-1_234_567.0));
    }

    #[test]
    fn single_mark_in_a_rate_is_the_decimal_one() {
        assert_eq!([decimal("29,970"), decimal("29.970")], [Some(29.97); 2]);
    }

    #[test]
    fn what_is_no_finite_number_is_refused() {
        for cell in ["", "fast", "nan", "inf", "1e999", "1.2.3", "25.12.2026", "#VALUE!", ","] {
            assert_eq!(whole(cell), None, "{cell}");
        }
    }
}
