// The browser's counterpart of `engine.rs`: QuickJS as WebAssembly, with the same limits.
//
// QuickJS is started once, and its memory is copied. Each question begins from that copy, which is
// much faster than starting again, and undoes whatever the last program did, even if it crashed
// QuickJS.
//
// This calls the C functions directly. The classes of quickjs-emscripten keep state outside that
// memory, and would catch an overflow of the browser's stack and carry on with a QuickJS that is
// half unwound.
import loadModule from "@jitl/quickjs-ng-wasmfile-release-sync/emscripten-module";
import { QuickJSFFI } from "@jitl/quickjs-ng-wasmfile-release-sync/ffi";
import type * as C from "quickjs-emscripten-core";
import { isStackOverflow } from "../messages.ts";

/** What Rust provides for one question. */
export interface Host {
  /**
   * The text of `runner.js`. Only the first host is asked for it, and for the libraries that it
   * starts with.
   */
  runner(): string;
  library(name: string): string;
  /** A student's file inside Node's module function. Throws a string if the file cannot be read. */
  source(file: string): string;
  resolve(from: string, wanted: string): string | undefined;
  /** Returns whether the program has to stop. */
  charge(work: number, calls: number, operations: number): boolean;
  /** Called once in 10,000 operations. Returns whether the program has to stop. */
  poll(): boolean;
  /** Returns whether more output is wanted. */
  print(text: string): boolean;
  noteLacking(what: string): void;
  noteStandIn(): void;
  noteLoaded(): void;
  /** The browser's stack has overflowed, whether or not the program catches that. */
  noteOverflow(): void;
}

export interface QuickJs {
  /** Returns an `Ending` as JSON, and never throws. */
  ask(host: Host, question: string): string;
}

type Ending = { returned: string } | { threw: { message: string; stack: string } };
type Value = C.JSValuePointer | C.JSValueConstPointer;
/** Gets a function that gives each argument. It returns nothing for `undefined`. */
type HostFunction = (argument: (index: number) => Value) => C.JSValuePointer | undefined;

const MB = 1 << 20;
const PAGE_BYTES = 1 << 16;
const HEAP_BYTES = 128 * MB;
/**
 * The build's stack for C's variables. It lies between the static data and the heap, and grows
 * down.
 */
const C_STACK_BYTES = 5 * MB;
/** C uses a little more stack between two of QuickJS's checks. */
const MAX_STACK_BYTES = C_STACK_BYTES - MB / 4;
/** No browser's stack is nearly full while less than this of C's is in use. */
const SHALLOW_STACK_BYTES = 16_000;
/** So many calls of a small function take more of the browser's stack than a call into Rust. */
const SPARE_CALLS = 1_000;
const TRIES = 4;
/**
 * How much of the stack that overflowed the next try gets. The rest is for making the error and for
 * the host.
 */
const STACK_SHARE = 0.75;
const STRICT = 8 as C.EvalFlags;
const NON_STRICT = 0 as C.EvalFlags;
const OUT_OF_MEMORY = "InternalError: out of memory";
const INTERRUPTED = "InternalError: interrupted";
const STACK_OVERFLOW = "RangeError: Maximum call stack size exceeded";

const utf8 = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });
const threw = (message: string, stack = ""): Ending => ({ threw: { message, stack } });
const descend = (calls: number): number => calls && 1 + descend(calls - 1);

/** C gives a null pointer when the memory is full. */
function allocated<Pointer extends number>(pointer: Pointer): Pointer {
  if (!pointer) throw OUT_OF_MEMORY;
  return pointer;
}

/**
 * Remembers what the host answered, so that a question can be tried again without anything being
 * counted or printed twice.
 */
class Replay {
  private readonly answers = {
    poll: [] as boolean[],
    charge: [] as boolean[],
    print: [] as boolean[],
  };
  private given = { poll: 0, charge: 0, print: 0 };

  answer(kind: keyof Replay["answers"], askHost: () => boolean): boolean {
    return (this.answers[kind][this.given[kind]++] ??= askHost());
  }

  rewind() {
    this.given = { poll: 0, charge: 0, print: 0 };
  }
}

/**
 * A context, and the conversion of its values. Few values are freed, since the next question undoes
 * it all.
 */
class Context {
  readonly runtime: C.JSRuntimePointer;
  readonly pointer: C.JSContextPointer;
  private readonly lengthKey: Value;

  constructor(
    readonly module: C.QuickJSEmscriptenModule,
    readonly ffi: QuickJSFFI,
  ) {
    this.runtime = ffi.QTS_NewRuntime();
    // No flags means all the built-in objects.
    this.pointer = ffi.QTS_NewContext(this.runtime, 0 as C.IntrinsicsFlags);
    this.lengthKey = this.newString("length");
  }

  private withCString<Result>(
    text: string,
    use: (start: C.OwnedHeapCharPointer, bytes: number) => Result,
  ): Result {
    const bytes = this.module.lengthBytesUTF8(text);
    const start = allocated(this.module._malloc(bytes + 1)) as C.OwnedHeapCharPointer;
    this.module.stringToUTF8(text, start, bytes + 1);
    const result = use(start, bytes);
    this.module._free(start);
    return result;
  }

  newString(text: string) {
    return allocated(
      this.withCString(text, (start) => this.ffi.QTS_NewString(this.pointer, start)),
    );
  }

  newBoolean(isTrue: boolean) {
    return allocated(
      this.ffi.QTS_DupValuePointer(
        this.pointer,
        isTrue ? this.ffi.QTS_GetTrue() : this.ffi.QTS_GetFalse(),
      ),
    );
  }

  number(value: Value) {
    return this.ffi.QTS_GetFloat64(this.pointer, value);
  }

  /** As in `engine.rs`, a string with half of a surrogate pair reads as empty. */
  text(value: Value): string {
    const { ffi, pointer } = this;
    const length = allocated(ffi.QTS_GetProp(pointer, value, this.lengthKey));
    const start = allocated(ffi.QTS_GetString(pointer, value));
    const memory = this.module.HEAPU8;
    // The string may contain NUL, so only its length in UTF-16 tells where its UTF-8 ends.
    let end: number = start;
    for (let units = this.number(length); units > 0;) {
      const first = memory[end];
      end += first < 0x80 ? 1 : first < 0xe0 ? 2 : first < 0xf0 ? 3 : 4;
      units -= first < 0xf0 ? 1 : 2;
    }
    try {
      return utf8.decode(memory.subarray(start, end));
    } catch (error) {
      if (error instanceof TypeError) return "";
      throw error;
    } finally {
      ffi.QTS_FreeCString(pointer, start);
      ffi.QTS_FreeValuePointer(pointer, length);
    }
  }

  get(owner: Value, key: string) {
    return allocated(this.ffi.QTS_GetProp(this.pointer, owner, this.newString(key)));
  }

  global(path: string) {
    return path
      .split(".")
      .reduce((owner, key) => this.get(owner, key), this.ffi.QTS_GetGlobalObject(this.pointer));
  }

  /** The default file name is that of rquickjs. */
  evaluate(code: string, flags: C.EvalFlags, file = "eval_script") {
    return allocated(
      this.withCString(code, (start, bytes) =>
        this.ffi.QTS_Eval(this.pointer, start, bytes, file, 0 as C.EvalDetectModule, flags),
      ),
    );
  }

  call(callee: Value, argument: Value, self: Value = this.ffi.QTS_GetUndefined()) {
    const list = allocated(this.module._malloc(4)) as C.JSValueConstPointerPointer;
    new DataView(this.module.HEAPU8.buffer).setUint32(list, argument, true);
    return allocated(this.ffi.QTS_Call(this.pointer, callee, self, 1, list));
  }

  /** What was thrown, if `result` stands for an exception. */
  thrown(result: C.JSValuePointer) {
    return this.ffi.QTS_ResolveException(this.pointer, result) || undefined;
  }

  /** A host function throws by returning this. */
  throwing(errorClass: Value, message: string) {
    const error = this.call(errorClass, this.newString(message));
    return allocated(this.ffi.QTS_Throw(this.pointer, this.thrown(error) ?? error));
  }
}

/** The top of C's stack. It is no part of the memory, and a crash leaves it where it was. */
interface StackPointer {
  get(): number;
  set(address: number): void;
}

class Engine implements QuickJs {
  private readonly stackBase: number;
  /** These are taken before a program can replace them. */
  private readonly builtIns: Record<"Error" | "RangeError" | "isError" | "concat", Value>;
  private fresh?: { answer: Value; reserve: number; statics: Uint8Array; heap: Uint8Array };
  private currentHost!: Host;
  private replay = new Replay();
  /** Down to this address of C's stack, the browser's stack is known to have room for the host. */
  private roomyUntil = 0;

  constructor(
    private readonly context: Context,
    private readonly stack: StackPointer,
  ) {
    this.stackBase = stack.get();
    this.builtIns = {
      Error: context.global("Error"),
      RangeError: context.global("RangeError"),
      isError: context.global("Error.isError"),
      concat: context.global("String.prototype.concat"),
    };
  }

  /**
   * QuickJS's check of the stack sees only C's. The browser's fills up first, at a depth that
   * nobody can tell beforehand. So a program gets all there is, and if that overflows it runs again
   * with a limit just below. It then gets an error that it can catch, and that names its own lines.
   */
  ask(host: Host, question: string): string {
    this.currentHost = host;
    this.replay = new Replay();
    let stackBytes = MAX_STACK_BYTES;
    for (let tries = 0; tries < TRIES; tries++) {
      try {
        return JSON.stringify(this.run(question, stackBytes));
      } catch (error) {
        if (!isStackOverflow(error)) return JSON.stringify(threw(String(error)));
        stackBytes = Math.max(
          SHALLOW_STACK_BYTES,
          Math.floor(STACK_SHARE * (this.stackBase - this.stack.get())),
        );
        host.noteOverflow();
        this.replay.rewind();
      }
    }
    return JSON.stringify(threw(STACK_OVERFLOW));
  }

  /**
   * An overflow in the middle of Rust would break it for good, so this brings one on before it is
   * called.
   */
  private get host(): Host {
    const top = this.stack.get();
    if (top < this.roomyUntil) {
      descend(SPARE_CALLS);
      this.roomyUntil = top;
    }
    return this.currentHost;
  }

  private run(question: string, stackBytes: number): Ending {
    const { context } = this;
    this.stack.set(this.stackBase);
    this.roomyUntil = this.stackBase - SHALLOW_STACK_BYTES;
    const { answer, reserve, statics, heap } = (this.fresh ??= this.install());
    context.module.HEAPU8.set(statics);
    context.module.HEAPU8.set(heap, this.stackBase);
    context.ffi.QTS_RuntimeSetMaxStackSize(context.runtime, stackBytes);
    const result = context.call(answer, context.newString(question));
    context.module._free(reserve);
    const error = context.thrown(result);
    return error ? this.explain(error) : { returned: context.text(result) };
  }

  private explain(error: Value): Ending {
    const { context, builtIns } = this;
    const textOf = (value: Value) => {
      // Unlike `String`, this converts as `engine.rs` does, and fails on a symbol.
      const text = context.call(builtIns.concat, value, context.newString(""));
      return context.thrown(text) ? "" : context.text(text);
    };
    const isError = context.number(context.call(builtIns.isError, error)) === 1;
    const stack = isError && context.get(error, "stack");
    const stackText = stack && !context.thrown(stack) ? textOf(stack) : "";
    return threw(textOf(error), stackText);
  }

  /** `Host` in `runner.js`. */
  private hostFunctions(): Record<string, HostFunction> {
    const { context, builtIns } = this;
    return {
      resolve: (argument) => {
        const found = this.host.resolve(context.text(argument(0)), context.text(argument(1)));
        return found === undefined ? undefined : context.newString(found);
      },
      compile: (argument) => {
        const file = context.text(argument(0));
        let source;
        try {
          source = this.host.source(file);
        } catch (why) {
          if (typeof why !== "string") throw why;
          return context.throwing(builtIns.Error, why);
        }
        return context.evaluate(source, NON_STRICT, file);
      },
      library: (argument) => context.evaluate(this.host.library(context.text(argument(0))), STRICT),
      charge: (argument) => {
        const mustStop = this.replay.answer("charge", () =>
          this.host.charge(
            context.number(argument(0)),
            context.number(argument(1)),
            context.number(argument(2)),
          ),
        );
        return mustStop ? context.throwing(builtIns.RangeError, "out of operations") : undefined;
      },
      print: (argument) =>
        context.newBoolean(
          this.replay.answer("print", () => this.host.print(context.text(argument(0)))),
        ),
      noteLacking: (argument) => void this.host.noteLacking(context.text(argument(0))),
      noteStandIn: () => void this.host.noteStandIn(),
      noteLoaded: () => void this.host.noteLoaded(),
    };
  }

  /** Runs `runner.js`, and copies the memory. */
  private install() {
    const { context } = this;
    const { ffi, module, pointer } = context;
    const functions = Object.entries(this.hostFunctions());
    const host = ffi.QTS_NewObject(pointer);
    functions.forEach(([name], index) =>
      ffi.QTS_SetProp(
        pointer,
        host,
        context.newString(name),
        ffi.QTS_NewFunction(pointer, name, 0, false, (index + 1) as C.HostRefId),
      ),
    );
    module.callbacks = {
      ...module.callbacks,
      callFunction: (_asyncify, _context, _this, _count, list, id) =>
        functions[id - 1][1]((index) => ffi.QTS_ArgvGetJSValueConstPointer(list, index)) ??
        (0 as C.JSValuePointer),
      shouldInterrupt: () => {
        // This leaves QuickJS at once. Its own way to stop is an error, which `new Promise`
        // swallows.
        if (this.replay.answer("poll", () => this.host.poll())) throw INTERRUPTED;
        return 0;
      },
      freeHostRef() {},
    };
    const answer = context.call(context.evaluate(this.host.runner(), STRICT), host);
    ffi.QTS_RuntimeEnableInterruptHandler(context.runtime);
    // This is freed to read the error of a program that has filled the memory.
    const reserve = module._malloc(PAGE_BYTES);
    // The heap is far smaller than the stack yet, and ends with a header of `malloc`, which is not
    // zero.
    const heapEnd =
      4 *
      (new Int32Array(module.HEAPU8.buffer, 0, (2 * C_STACK_BYTES) / 4).findLastIndex(Boolean) + 1);
    return {
      answer,
      reserve,
      statics: module.HEAPU8.slice(0, this.stackBase - C_STACK_BYTES),
      heap: module.HEAPU8.slice(this.stackBase, heapEnd),
    };
  }
}

export async function loadQuickJs(wasm: ArrayBuffer): Promise<QuickJs> {
  // QuickJS's own limit does not work in this build, which cannot tell the size of an allocation.
  const pages = (C_STACK_BYTES + HEAP_BYTES) / PAGE_BYTES;
  const compiled = await WebAssembly.compile(wasm);
  let exports: WebAssembly.Exports = {};
  const module = await loadModule({
    wasmMemory: new WebAssembly.Memory({ initial: pages, maximum: pages }),
    instantiateWasm(imports, onSuccess) {
      const instance = new WebAssembly.Instance(compiled, imports);
      onSuccess(instance);
      return (exports = instance.exports);
    },
  });
  // The minified names of `emscripten_stack_get_current` and `_emscripten_stack_restore` in the
  // pinned version.
  const stack = { get: exports.Pa, set: exports.Na } as StackPointer;
  return new Engine(new Context(module, new QuickJSFFI(module)), stack);
}
