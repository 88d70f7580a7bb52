declare const wasm_bindgen: {
  initSync(source: { module: WebAssembly.Module }): void;
  answer(question: string, query: string): string;
};
