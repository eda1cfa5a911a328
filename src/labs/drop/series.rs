//! The quantities that the lab records and reads out.

use crate::schema::{Ink, quantities};

quantities! {
    rows_cleared: "Rows cleared", "", "", ink(Ink::Green);
    stack_height: "Stack height", "", "rows", ink(Ink::Orange);
    cells: "Cells on the board", "", "";
    chain: "Chain", "", "", ink(Ink::Purple);
    comebacks: "Comebacks", "", "", ink(Ink::Red);
    armed: "Comeback armed", "", "";
    pieces: "Pieces dealt", "", "";
    kind: "Kind of the last piece dealt, from 0", "", "";
    piece_column: "Piece's left column", "", "";
    piece_row: "Piece's top row", "", "";
    cleared: "Rows filled in this step", "", "";
    over: "Game over", "", "";
}
