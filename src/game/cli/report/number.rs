//! Parsing of numbers as spreadsheets write them, in any country's format.

/// Numbers read from a CSV log of frame timings must be smaller than this. It is above any `u64`, yet low enough that
/// no sum or product of them overflows.
const MAX_MAGNITUDE: f64 = 2e19;

/// Parses a spreadsheet cell that was written as a whole number, so that `1,234` and `1.234` are both 1234.
pub fn whole(cell: &str) -> Option<f64> {
    read(cell, true)
}

/// Parses a spreadsheet cell that may have decimals, so that `29,970` and `29.970` are both 29.97.
pub fn decimal(cell: &str) -> Option<f64> {
    read(cell, false)
}

/// Returns the place value of the last digit of a number in scientific notation, such as 1e9 for `1.23457E+14`. Returns
/// `None` if the cell has no exponent.
pub fn last_digit_value(cell: &str) -> Option<f64> {
    let (mantissa, exponent) = cell.trim().split_once(['E', 'e'])?;
    let decimals = mantissa.split_once(['.', ',']).map_or(0, |(_, decimals)| decimals.len());
    Some(10_f64.powf(exponent.parse::<f64>().ok()? - decimals as f64))
}

fn read(cell: &str, was_whole: bool) -> Option<f64> {
    let number = match cell.parse::<i64>() {
        Ok(as_written) => as_written as f64,
        Err(_) => strip_separators(cell, was_whole)?.parse().ok()?,
    };
    (number.abs() < MAX_MAGNITUDE).then_some(number)
}

/// Returns a spreadsheet cell's number without thousands separators and with a point as its decimal mark, or `None` if
/// its separators make no sense. `was_whole` says that an ambiguous separator, as in `1,234`, marks thousands.
fn strip_separators(cell: &str, was_whole: bool) -> Option<String> {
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
    fn whole_number_reads_with_any_separators() {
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
