// The ways in which a person gives the page something to check.

import { byId } from '../page/dom.js';

/**
 * @param {(files: File[]) => void} take
 * @param {() => void} outdate is called when the text that was last taken is edited
 */
export function watchInputs(take, outdate) {
  const chooser = /** @type {HTMLInputElement} */ (byId('chooser'));
  const box = /** @type {HTMLTextAreaElement} */ (byId('pasted'));
  let isBoxShown = false;

  function takeBox() {
    isBoxShown = true;
    take([new File([box.value], 'the pasted text')]);
  }
  /** @param {Iterable<File>} files */
  function takeFiles([...files]) {
    if (!files.length) return;
    isBoxShown = false;
    box.value = '';
    take(files);
  }
  /** @type {(event: Event, data: DataTransfer | null) => void} */
  function takeFrom(event, data) {
    const text = data?.getData('text') ?? '';
    if (data?.files.length) {
      event.preventDefault();
      takeFiles(data.files);
    } else if (event.target !== box && text.includes('{')) { // other text was surely a slip
      event.preventDefault();
      box.value = text;
      takeBox();
    }
  }

  chooser.addEventListener('change', () => {
    takeFiles(chooser.files ?? []);
    chooser.value = ''; // so that the same file can be chosen again
  });
  byId('check').addEventListener('click', takeBox);
  box.addEventListener('input', () => isBoxShown && outdate());
  document.addEventListener('dragover', (event) => event.preventDefault());
  document.addEventListener('drop', (event) => {
    if (event.target !== box) event.preventDefault(); // or the browser would leave the page for a link
    takeFrom(event, event.dataTransfer);
  });
  document.addEventListener('paste', (event) => takeFrom(event, event.clipboardData));
  byId('others').hidden = false;
}
