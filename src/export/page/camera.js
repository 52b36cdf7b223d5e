// Which part of a board is in view, and how large.

/** @typedef {[row: number, col: number]} Place */

/**
 * The largest size of a cell, in pixels. The smallest is the one at which the whole board is in
 * view.
 */
const MAX_CELL_SIZE = 150;
/** A maze is first shown whole only if that leaves its cells at least this large. */
const LEGIBLE_CELL_SIZE = 8;
/** The size of a cell at first, in a maze that is too large to show whole. */
const DEFAULT_CELL_SIZE = 24;
/** Room for the numbers of rows and columns. */
export const MARGIN = 24;

export class Camera {
  rows = 10;
  cols = 10;
  room = { width: 100, height: 100 };
  /** @type {number | undefined} The size of a cell that the user has chosen. */
  chosenScale;
  /** @type {Place} */
  centre = [1, 1];

  get scaleToFit() {
    return Math.min(
      MAX_CELL_SIZE,
      (this.room.width - MARGIN - 2) / this.cols,
      (this.room.height - MARGIN - 2) / this.rows,
    );
  }

  get scale() {
    return Math.max(
      this.scaleToFit,
      this.chosenScale ?? (this.scaleToFit >= LEGIBLE_CELL_SIZE ? 0 : DEFAULT_CELL_SIZE),
    );
  }

  get showsAll() {
    return this.scale <= this.scaleToFit;
  }

  /**
   * The visible area in cells (the board's top and left edges are at 0.5), and its corner `x`, `y`
   * in pixels.
   */
  get view() {
    const { scale, room } = this;
    const rows = Math.min(this.rows, (room.height - MARGIN - 2) / scale);
    const cols = Math.min(this.cols, (room.width - MARGIN - 2) / scale);
    const edge = (
      /** @type {number} */ centre,
      /** @type {number} */ shown,
      /** @type {number} */ all,
    ) => Math.max(0.5, Math.min(centre - shown / 2, all + 0.5 - shown));
    const x = Math.max(MARGIN, (room.width - cols * scale) / 2);
    const y = Math.max(MARGIN, (room.height - rows * scale) / 2);
    return {
      top: edge(this.centre[0], rows, this.rows),
      left: edge(this.centre[1], cols, this.cols),
      rows,
      cols,
      x,
      y,
    };
  }

  /** @param {number} factor */
  zoom(factor) {
    this.chosenScale = Math.min(MAX_CELL_SIZE, this.scale * factor);
  }

  /**
   * @param {number} dx
   * @param {number} dy
   */
  pan(dx, dy) {
    const { top, left, rows, cols } = this.view;
    this.centre = [top + rows / 2 - dy / this.scale, left + cols / 2 - dx / this.scale];
  }

  /**
   * Centres the view on a place, but only if the place is near the edge of the view or beyond it.
   * @param {Place} place
   */
  follow([row, col]) {
    const { top, left, rows, cols } = this.view;
    if (
      Math.abs(row - top - rows / 2) > rows * 0.35 ||
      Math.abs(col - left - cols / 2) > cols * 0.35
    )
      this.centre = [row, col];
  }

  /**
   * @param {number} x
   * @param {number} y
   * @returns {Place}
   */
  placeAt(x, y) {
    const { view, scale } = this;
    return [view.top + (y - view.y) / scale, view.left + (x - view.x) / scale];
  }
}
