//! The library's small values as the classes of `minegrid.records`, with fields in their order.

use minegrid::replay::{Event, Stats, Summary, Verdict};
use minegrid::solver::{Hint, Need, Step, Suggestion};
use minegrid::{Cell, Move, Outcome, Pos, Status};
use pyo3::IntoPyObjectExt;
use pyo3::call::PyCallArgs;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyList, PyTuple};

use crate::argument::Object;
use crate::output::list;

pub type Pair = (i64, i64);

pub fn record<'py>(
    py: Python<'py>,
    class: &str,
    fields: impl PyCallArgs<'py>,
) -> PyResult<Object<'py>> {
    static MODULE: PyOnceLock<Py<PyModule>> = PyOnceLock::new();
    let module = MODULE.get_or_try_init(py, || py.import("minegrid.records").map(Bound::unbind))?;
    module.bind(py).getattr(class)?.call1(fields)
}

fn pairs<'py>(py: Python<'py>, positions: &[Pos]) -> PyResult<Bound<'py, PyTuple>> {
    PyTuple::new(py, positions.iter().copied().map(Pair::from))
}

/// A list of `(row, col, code)`.
pub fn changes(
    py: Python<'_>,
    cells: impl IntoIterator<Item = (Pos, Cell)>,
) -> PyResult<Bound<'_, PyList>> {
    list(py, cells.into_iter().map(|(pos, cell)| Ok((pos.row, pos.col, cell.code()))))
}

/// Making an `Outcome` takes longer than most moves, so each usual one is made once and shared.
#[inline]
pub fn outcome(py: Python<'_>, it: Outcome) -> PyResult<Object<'_>> {
    static USUAL: [[PyOnceLock<Py<PyAny>>; 2]; 512] =
        [const { [const { PyOnceLock::new() }; 2] }; 512];
    let make = || {
        let status = it.status().to_string();
        record(py, "Outcome", (it.opened(), it.mines_hit(), it.changed(), status, it.is_unjudged()))
    };
    let is_usual = it.mines_hit() == 0 && it.status() == Status::Playing && !it.is_unjudged();
    let shared = usize::try_from(it.opened()).ok().and_then(|opened| USUAL.get(opened));
    let Some(shared) = shared.filter(|_| is_usual) else { return make() };
    let shared = &shared[usize::from(it.changed())];
    Ok(shared.get_or_try_init(py, || make().map(Bound::unbind))?.bind(py).clone())
}

pub fn made(py: Python<'_>, it: Move) -> PyResult<Object<'_>> {
    record(py, "Move", (it.action.to_string().replace(' ', "-"), it.pos.row, it.pos.col))
}

pub fn suggestion(py: Python<'_>, it: Suggestion) -> PyResult<Object<'_>> {
    let Pos { row, col } = it.pos();
    record(py, "Suggestion", (row, col, it.risk(), it.is_exact(), it.is_flagged(), it.win_chance()))
}

pub fn hint(py: Python<'_>, it: Hint) -> PyResult<Object<'_>> {
    let (Pos { row, col }, clues, text) = (it.pos(), pairs(py, it.clues())?, it.to_string());
    record(py, "Hint", (row, col, it.is_mine(), clues, it.uses_total(), text, it.is_flagged()))
}

pub fn step(py: Python<'_>, it: Step) -> PyResult<Object<'_>> {
    let need = |it: &Need| {
        record(py, "Need", (it.pos.row, it.pos.col, it.number, it.mines, pairs(py, &it.cells)?))
    };
    let fields = (
        it.level().to_string(),
        it.reason().to_string(),
        pairs(py, it.clues())?,
        list(py, it.needs().iter().map(need))?.to_tuple(),
        pairs(py, it.safe())?,
        pairs(py, it.mines())?,
        pairs(py, it.wrong_flags())?,
        it.uses_total(),
        it.mines_left(),
        it.to_string(),
    );
    record(py, "Step", fields)
}

pub fn review<'py>(py: Python<'py>, verdicts: &[Verdict]) -> PyResult<Object<'py>> {
    let verdict = |it: &Verdict| {
        let (time, judgement) = (it.time.map(|it| it.as_secs_f64()), it.judgement.to_string());
        let (made, best) = (made(py, it.made)?, suggestion(py, it.best)?);
        record(py, "Verdict", (made, time, judgement, it.risk, best, it.index, it.survival))
    };
    let it = Summary::of(verdicts);
    let summary =
        record(py, "Summary", (it.forced_guesses, it.needless_guesses, it.luck, it.to_string()))?;
    record(py, "Review", (list(py, verdicts.iter().map(verdict))?, summary))
}

pub fn event<'py>(py: Python<'py>, it: &Event) -> PyResult<Object<'py>> {
    record(py, "Event", (it.time.as_secs_f64(), it.input.to_string(), it.x, it.y))
}

pub fn stats(py: Python<'_>, it: Stats) -> PyResult<Object<'_>> {
    let fields = [
        it.status().to_string().into_py_any(py)?,
        it.time().as_secs_f64().into_py_any(py)?,
        it.three_bv().into_py_any(py)?,
        it.solved_three_bv().into_py_any(py)?,
        it.left_clicks().into_py_any(py)?,
        it.right_clicks().into_py_any(py)?,
        it.chords().into_py_any(py)?,
        it.effective_clicks().into_py_any(py)?,
        it.flags().into_py_any(py)?,
        it.path().into_py_any(py)?,
        it.three_bv_per_second().into_py_any(py)?,
        it.ioe().into_py_any(py)?,
        it.correctness().into_py_any(py)?,
        it.throughput().into_py_any(py)?,
        it.rqp().into_py_any(py)?,
        it.stnb().into_py_any(py)?,
        it.start().as_secs_f64().into_py_any(py)?,
    ];
    record(py, "Stats", PyTuple::new(py, fields)?)
}
