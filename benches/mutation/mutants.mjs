// Changes a program mechanically, in one small way at a time.
import { parse } from "acorn";

const SYNTAX = { ecmaVersion: "latest", sourceType: "module" };
/** The numbers of rounds at which a loop, or a recursion, is cut off. */
const CAPS = [1, 2, 3, 4, 5, 8, 10, 16, 20, 25, 30, 32, 50, 64, 100];
const OPERATOR_FAMILIES = [
  ["<", "<=", ">", ">=", "===", "!=="],
  ["+", "-", "*", "%"],
  ["&&", "||"],
  ["+=", "-=", "="],
  ["++", "--"],
];
const SYMBOL_FAMILIES = [
  ["u", "d", "l", "r"],
  ["x", "-", "g", "1"],
  ["1", "2", "3", "4"],
];
const NAME_FAMILIES = [
  ["row", "col"],
  ["x", "y"],
  ["up", "down", "left", "right"],
  ["ROW_STEP", "COL_STEP"],
  ["from", "at"],
  ["start", "first"],
  ["way", "other", "next"],
];
const DROPPABLE = [
  "ExpressionStatement",
  "IfStatement",
  "BreakStatement",
  "ContinueStatement",
  "ReturnStatement",
];

export const isLoop = (node) => /^(For|ForOf|While|DoWhile)Statement$/.test(node.type);

/** Every node of the program's syntax tree, parents first. */
export function nodesOf(source) {
  const below = (node) => [
    node,
    ...Object.values(node)
      .flat()
      .filter((child) => child?.type)
      .flatMap(below),
  ];
  return below(parse(source, SYNTAX));
}

const relativesOf = (item, families) =>
  families
    .filter((family) => family.includes(item))
    .flat()
    .filter((other) => other !== item);

/** Yields the kind of each change to this node, and the node's new text. */
function* changesTo(node, source) {
  const text = (part) => source.slice(part.start, part.end);
  const withPart = (part, replacement) =>
    source.slice(node.start, part.start) + replacement + source.slice(part.end, node.end);
  for (const operator of relativesOf(node.operator, OPERATOR_FAMILIES)) {
    if (node.left) yield ["operator", `((${text(node.left)}) ${operator} (${text(node.right)}))`];
    else if (node.type === "UpdateExpression") yield ["operator", text(node.argument) + operator];
  }
  if (node.type === "UnaryExpression") yield ["operator", `(${text(node.argument)})`];
  if (node.type === "BinaryExpression" || node.type === "LogicalExpression") {
    for (const side of [node.left, node.right]) yield ["dropped operand", `(${text(side)})`];
  }
  if (node.test) {
    for (const test of ["true", "false", `!(${text(node.test)})`])
      yield ["condition", withPart(node.test, test)];
  }
  if (node.type === "Literal") {
    for (const value of otherValues(node.value)) yield ["constant", `(${JSON.stringify(value)})`];
  }
  if (node.type === "Identifier") {
    for (const name of relativesOf(node.name, NAME_FAMILIES)) yield ["name", name];
  }
  if (DROPPABLE.includes(node.type) || isLoop(node)) yield ["dropped statement", ";"];
  for (const cap of CAPS) {
    if (isLoop(node))
      yield [
        "cap",
        `{ let rounds = 0; ${withPart(node.body, `{ if (rounds++ >= ${cap}) break; ${text(node.body)} }`)} }`,
        cap,
      ];
    if (node.type === "FunctionDeclaration" && text(node.body).includes(`${node.id.name}(`)) {
      // A recursion can give up with any of its arguments as the result.
      for (const result of node.params) {
        const body = `{ if (depth >= ${cap}) return ${text(result)}; depth++; try ${text(node.body)} finally { depth--; } }`;
        yield [
          "cap",
          `let depth = 0; ${withPart(node.body, body)}`,
          `${cap}, giving ${text(result)}`,
        ];
      }
    }
  }
}

function otherValues(value) {
  if (typeof value === "number") return [value - 1, value + 1, value + 2, 0];
  if (typeof value === "boolean") return [!value];
  if (typeof value !== "string") return [];
  return [...relativesOf(value, SYMBOL_FAMILIES), value.slice(1), value.slice(0, -1)];
}

function parses(source) {
  try {
    return Boolean(parse(source, SYNTAX));
  } catch {
    return false;
  }
}

/** The distinct programs that differ from `source` by one change. */
export function mutantsOf(source) {
  const mutants = new Map();
  for (const node of nodesOf(source)) {
    for (const [kind, replacement, detail = replacement] of changesTo(node, source)) {
      const mutated = source.slice(0, node.start) + replacement + source.slice(node.end);
      const line = source.slice(0, node.start).split("\n").length;
      const [old] = source.slice(node.start, node.end).split("\n");
      mutants.set(mutated, {
        kind,
        source: mutated,
        description: `line ${line}, ${kind}: ${old} => ${String(detail).split("\n")[0]}`,
      });
    }
  }
  return [...mutants.values()].filter((mutant) => parses(mutant.source));
}
