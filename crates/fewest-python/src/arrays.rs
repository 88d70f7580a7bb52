//! Makes NumPy's arrays of states.

use fewest::Limit;
use pyo3::buffer::PyBuffer;
use pyo3::prelude::*;
use pyo3::types::PySlice;

use crate::call::raise;

/// About this many numbers are made at a time, which stay in the cache until they are copied.
const NUMBERS_AT_ONCE: usize = 1 << 16;

/// An array of `count` rows. `fill` writes some whole rows at a time, without the interpreter.
pub fn of_rows<'py>(
    py: Python<'py>,
    [count, width]: [usize; 2],
    fill: &mut (dyn FnMut(&mut [i32]) -> Result<(), Limit> + Send),
) -> PyResult<Bound<'py, PyAny>> {
    let array = py.import("numpy")?.call_method1("empty", ((count, width), "int32"))?;
    let rows_at_once = NUMBERS_AT_ONCE.div_ceil(width);
    let mut made = Vec::new();
    for first in (0..count).step_by(rows_at_once) {
        let end = count.min(first + rows_at_once);
        made.resize((end - first) * width, 0);
        py.check_signals()?;
        py.detach(|| fill(&mut made)).map_err(raise)?;
        let part = array.get_item(PySlice::new(py, first as isize, end as isize, 1))?;
        PyBuffer::get(&part)?.copy_from_slice(py, &made)?;
    }
    Ok(array)
}
