// Names for things, in the API's own terms and as its findings have them.

const TERMS = {
    cuda: {api: "CUDA", thread: "thread", block: "block", shared: "shared"},
    opencl: {api: "OpenCL", thread: "work-item", block: "work-group", shared: "local"},
};
const VERBS = ["reads", "writes", "atomically updates"];

/** @param {string} text */
const capitalized = (text) => text[0].toUpperCase() + text.slice(1);

/** @param {number} count @param {string} noun */
const counted = (count, noun, plural = `${noun}s`) =>
    `${count.toLocaleString("en")} ${count === 1 ? noun : plural}`;

/** @param {number} number @param {number[]} shape */
const coordinatesOf = (number, [x, y]) =>
    [number % x, Math.floor(number / x) % y, Math.floor(number / x / y)];

/**
 * "4" or "(4, 2)", in as many dimensions as the shape uses.
 * @param {(number | string)[]} values @param {number[]} shape
 */
function tuple(values, shape = values.map(Number)) {
    const used = values.slice(0, shape[2] > 1 ? 3 : shape[1] > 1 ? 2 : 1);
    return used.length === 1 ? `${used[0]}` : `(${used.join(", ")})`;
}

/** @param {Launch} launch */
const globalSize = ({grid, block}) => grid.map((blocks, axis) => blocks * block[axis]);

/** @param {Launch} launch */
function launchName(launch) {
    const {kernel, grid, block} = launch;
    if (data.api === "cuda") return `${kernel}<<<${tuple(grid)}, ${tuple(block)}>>>`;
    const size = globalSize(launch);
    return `${kernel}, global size ${tuple(size)}, local size ${tuple(block, size)}`;
}

/** @param {number} number */
const blockIndex = (number) => tuple(coordinatesOf(number, trace.launch.grid), trace.launch.grid);

/** @param {number} number */
const blockName = (number) => `${terms.block} ${blockIndex(number)}`;

/**
 * CUDA's threads go by their place in the block, and OpenCL's by their global id.
 * @param {number} thread @param {number} block
 */
function threadName(thread, block) {
    const {grid, block: shape, offset} = trace.launch;
    const local = coordinatesOf(thread, shape);
    const group = coordinatesOf(block, grid);
    const id = local.map((at, axis) => offset[axis] + group[axis] * shape[axis] + at);
    const index = data.api === "cuda" ? tuple(local, shape) : tuple(id, globalSize(trace.launch));
    const whose = block === view.block.number ? "" : ` of ${blockName(block)}`;
    return `${terms.thread} ${index}${whose}`;
}

/** @param {Memory} array @param {number} index */
function elementName({name, row, scalar}, index) {
    if (scalar && index === 0) return name;
    if (row === 0 || index < 0) return `${name}[${index}]`;
    return `${name}[${Math.floor(index / row)}][${index % row}]`;
}

/** @param {Bytes} bytes */
function bytesName({array, offset, size}) {
    const [first, last] = [offset, offset + size - 1].map((at) => Math.floor(at / array.element));
    const name = elementName(array, first);
    if (first !== last) return `${name} to ${elementName(array, last)}`;
    return size < array.element ? `${name} at byte ${offset - first * array.element}` : name;
}

/** @param {Cell} cell */
const cellName = ({array, index}) =>
    bytesName({array, offset: index * cellBytes(array), size: cellBytes(array)});

/** @param {Memory} array */
const elementCount = ({size, element}) => counted(Math.floor(size / element), "element");

/** @param {Memory} array */
const spaceName = ({space}) => space === "shared" ? terms.shared : space;

/** @param {number} site */
const lineName = (site) => `line ${trace.sites[site].line || "?"}`;

/** @param {Block} block @param {number} step */
function stepName({barriers}, step) {
    if (step === ALL_STEPS) return `across ${counted(barriers.length, "barrier")}`;
    const from = step === 0 ? "the start" : `the barrier on ${lineName(barriers[step - 1])}`;
    const to = step === barriers.length ? "the end" : `the barrier on ${lineName(barriers[step])}`;
    return `from ${from} to ${to}`;
}

/** @param {Mark} mark */
function markSentence(mark) {
    const {thread, block, operation, site, rival, array} = mark;
    const deed = capitalized(
        `${threadName(thread, block)} ${VERBS[operation]} ${bytesName(mark)} on ${lineName(site)}`);
    if (rival) {
        return `${deed}, and ${threadName(rival.thread, rival.block)} ${VERBS[rival.operation]} ` +
            `it on ${lineName(rival.site)}. Either may come first.`;
    }
    if (mark.kind === "uninitialized") return `${deed}, before anything has written it.`;
    if (mark.kind === "unsynchronized") return `${deed}, while a copy may still be writing it.`;
    const isInside = mark.offset >= 0 && lastIndex(mark) < array.length;
    return isInside ? `${deed}, with an index that is outside its dimension.`
                    : `${deed}, but ${array.name} has ${elementCount(array)}.`;
}

/**
 * The command that traces this run again, with more flags.
 * @param {string} flags
 */
function commandWith(flags) {
    const words = data.call.map(
        (word) => /^[\w./=,+-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);
    words.splice(1, 0, flags);
    return `${data.program} trace ${words.join(" ")}`;
}
