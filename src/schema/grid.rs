//! A rectangle of cells, one unit each.

use glam::{IVec2, ivec2};

/// The cells from `first` to `last`, both included, row by row.
pub fn cells_between(first: IVec2, last: IVec2) -> impl Iterator<Item = IVec2> {
    (first.y..=last.y).flat_map(move |y| (first.x..=last.x).map(move |x| ivec2(x, y)))
}

#[derive(Clone, Debug, PartialEq)]
pub struct Grid<T> {
    size: IVec2,
    cells: Vec<T>,
}

impl<T: Copy> Grid<T> {
    pub fn filled(size: IVec2, value: T) -> Self {
        Self { size, cells: vec![value; size.element_product() as usize] }
    }

    pub fn from_rows(size: IVec2, cells: Vec<T>) -> Self {
        assert_eq!(cells.len(), size.element_product() as usize);
        Self { size, cells }
    }

    /// Row by row.
    pub fn values(&self) -> &[T] {
        &self.cells
    }

    pub fn rows(&self) -> impl DoubleEndedIterator<Item = &[T]> {
        self.cells.chunks(self.size.x.max(1) as usize)
    }

    /// Each new cell takes the value under its centre.
    pub fn resized(&self, size: IVec2) -> Self {
        let scale = self.size.as_dvec2() / size.as_dvec2();
        let sample = |cell: IVec2| self.get(((cell.as_dvec2() + 0.5) * scale).as_ivec2());
        Self::from_rows(size, cells_between(IVec2::ZERO, size - 1).filter_map(sample).collect())
    }

    pub fn size(&self) -> IVec2 {
        self.size
    }

    pub fn contains(&self, cell: IVec2) -> bool {
        cell.x >= 0 && cell.y >= 0 && cell.x < self.size.x && cell.y < self.size.y
    }

    /// Columns do not wrap: a cell outside has no index.
    pub fn index(&self, cell: IVec2) -> Option<usize> {
        self.contains(cell).then(|| (cell.x + cell.y * self.size.x) as usize)
    }

    pub fn get(&self, cell: IVec2) -> Option<T> {
        self.index(cell).map(|index| self.cells[index])
    }

    /// Does nothing outside the grid.
    pub fn set(&mut self, cell: IVec2, value: T) {
        if let Some(index) = self.index(cell) {
            self.cells[index] = value;
        }
    }

    pub fn upside_down(&self) -> Self {
        Self { size: self.size, cells: self.rows().rev().flatten().copied().collect() }
    }

    /// Row by row.
    pub fn cells(&self) -> impl Iterator<Item = (IVec2, T)> {
        let width = self.size.x;
        (0..self.size.y)
            .flat_map(move |y| (0..width).map(move |x| ivec2(x, y)))
            .zip(self.cells.iter().copied())
    }
}
