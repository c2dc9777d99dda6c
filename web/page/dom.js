// Builds elements from text only, so that nothing can become markup.

/** @typedef {Node | string | number | false | null | undefined} Child */
/** @typedef {Record<string, string | number | boolean | undefined | ((event: Event) => void)>} Attributes */

const svgTags = new Set(['svg', 'g', 'rect', 'circle', 'polyline', 'text', 'line']);

/** @type {WeakMap<Node, Record<string, (event: Event) => void>>} */
const handlers = new WeakMap();

/**
 * @param {string} selector a tag, and classes after dots
 * @param {Attributes} attributes in which a function handles the event of its name
 * @param {(Child | Child[])[]} children
 * @returns {Element}
 */
export function h(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split('.');
  const element = svgTags.has(tag) ? document.createElementNS('http://www.w3.org/2000/svg', tag) : document.createElement(tag);
  element.classList.add(...classes.filter(Boolean));
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === 'function') {
      handlers.set(element, { ...handlers.get(element), [name]: value });
    } else if (name.startsWith('aria-') ? value !== undefined : value !== undefined && value !== false) {
      element.setAttribute(name, String(value));
    }
  }
  for (const child of children.flat()) {
    if (child || child === 0) element.append(child instanceof Node ? child : String(child));
  }
  return element;
}

/**
 * Makes an element's children like some new ones. It keeps those that it can, and so the
 * focus, what is being typed and a tap that has begun.
 * @param {Node} parent
 * @param {Node[]} wanted
 */
export function patch(parent, wanted) {
  for (const [i, next] of wanted.entries()) {
    const old = parent.childNodes[i];
    if (!old) {
      parent.appendChild(next);
    } else if (old.nodeName !== next.nodeName) {
      old.replaceWith(next);
    } else if (old instanceof Element && next instanceof Element) {
      for (const name of old.getAttributeNames()) if (!next.hasAttribute(name)) old.removeAttribute(name);
      for (const { name, value } of next.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
      handlers.set(old, handlers.get(next) ?? {});
      patch(old, [...next.childNodes]);
    } else if (old.nodeValue !== next.nodeValue) {
      old.nodeValue = next.nodeValue;
    }
  }
  while (parent.childNodes.length > wanted.length) parent.lastChild?.remove();
}

/**
 * Passes events of some kinds to the handlers that h was given.
 * @param {string[]} kinds
 */
export function listen(...kinds) {
  for (const kind of kinds) {
    document.addEventListener(kind, (event) => {
      for (const target of event.composedPath()) {
        const handle = target instanceof Node && handlers.get(target)?.[kind];
        if (handle) return handle(event);
      }
    });
  }
}

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
