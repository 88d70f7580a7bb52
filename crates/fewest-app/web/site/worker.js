// Answers one question after another. The build puts wasm-bindgen's script before this.

/* global wasm_bindgen */

self.onmessage = ({ data: { module, question, body } }) => {
  try {
    wasm_bindgen.initSync({ module });
    self.postMessage({ reply: wasm_bindgen.answer(question, body) });
  } catch (error) {
    self.postMessage({ crash: String(error) });
  }
};
