//! A value that is changed now and then.

/// Values in time order, each with the time from which it holds.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Timeline<T>(Vec<(f64, T)>);

impl<T> Default for Timeline<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> Timeline<T> {
    /// There is none unless the times rise.
    pub(crate) fn of(changes: Vec<(f64, T)>) -> Option<Self> {
        let times = changes.iter().map(|&(time, _)| time).chain([f64::INFINITY]);
        times.is_sorted_by(|a, b| a < b).then(|| Self(changes))
    }

    /// Changes the value from `time` on, in place of whatever was to come.
    pub(crate) fn set(&mut self, time: f64, value: T) {
        while self.0.pop_if(|(since, _)| *since >= time).is_some() {}
        // Most values change seldom, and the usual room for four would be wasted.
        if self.0.len() < 4 {
            self.0.reserve_exact(1);
        }
        self.0.push((time, value));
    }

    /// Drops the values that had been replaced before `horizon`.
    pub(crate) fn forget(&mut self, horizon: f64) {
        self.0.drain(..self.0.partition_point(|&(since, _)| since < horizon).saturating_sub(1));
    }

    /// The value at a time, if it has been set by then, and when it next changes.
    #[inline]
    pub(crate) fn at(&self, time: f64) -> (Option<&T>, f64) {
        if let Some((since, value)) = self.0.last()
            && *since <= time
        {
            return (Some(value), f64::INFINITY);
        }
        let next = self.0.partition_point(|&(since, _)| since <= time);
        let until = self.0.get(next).map_or(f64::INFINITY, |&(since, _)| since);
        (next.checked_sub(1).map(|i| &self.0[i].1), until)
    }

    pub(crate) fn latest(&self) -> Option<&T> {
        self.0.last().map(|(_, value)| value)
    }

    pub(crate) fn iter(&self) -> std::slice::Iter<'_, (f64, T)> {
        self.0.iter()
    }
}
