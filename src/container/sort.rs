//! The order of a signature part's rows.
//!
//! The validator sorts the rows with C++'s `std::sort` and compares the bytes. Two elements with
//! one name in one register are equal to it, and where they end up depends on the algorithm. This
//! is that of Microsoft's validator for Linux: quicksort around the median of three, down to short
//! runs that keep their order.

const SHORT_RUN: usize = 16;

/// The index of the middle one among three items.
fn median<K: Ord>(key: impl Fn(usize) -> K, [a, b, c]: [usize; 3]) -> usize {
    let (low, high) = if key(a) < key(b) { (a, b) } else { (b, a) };
    if key(high) < key(c) {
        high
    } else if key(low) < key(c) {
        c
    } else {
        low
    }
}

/// Moves lesser items before greater ones, and returns where the greater ones start.
fn partition<T, K: Ord>(items: &mut [T], key: &impl Fn(&T) -> K) -> usize {
    let candidates = [1, items.len() / 2, items.len() - 1];
    items.swap(0, median(|index| key(&items[index]), candidates));
    let pivot = key(&items[0]);
    let (mut left, mut right) = (1, items.len() - 1);
    loop {
        while key(&items[left]) < pivot {
            left += 1;
        }
        while pivot < key(&items[right]) {
            right -= 1;
        }
        if left >= right {
            return left;
        }
        items.swap(left, right);
        (left, right) = (left + 1, right - 1);
    }
}

pub fn as_the_validator_does<T, K: Ord>(items: &mut [T], key: &impl Fn(&T) -> K) {
    if items.len() <= SHORT_RUN {
        return items.sort_by_key(key);
    }
    let middle = partition(items, key);
    let (lesser, greater) = items.split_at_mut(middle);
    as_the_validator_does(lesser, key);
    as_the_validator_does(greater, key);
}

#[cfg(test)]
mod tests {
    use super::as_the_validator_does;

    #[test]
    fn sorts() {
        let mut random = fastrand::Rng::with_seed(1);
        for length in 0..200 {
            let mut items: Vec<u8> = (0..length).map(|_| random.u8(..32)).collect();
            let mut expected = items.clone();
            expected.sort();
            as_the_validator_does(&mut items, &|&item| item);
            assert_eq!(items, expected);
        }
    }
}
