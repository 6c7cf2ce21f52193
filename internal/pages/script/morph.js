// Makes a part of the page like a fresh copy of it. Nodes that stay are never moved or replaced, so they keep their
// focus, selection, scroll position and whatever was typed into them. An element is known by its id, if it has one.

/** These belong to the reader or to the scripts, once the element is on the page. */
const KEPT_ATTRIBUTES = new Set(["open", "disabled", "data-held", "data-pending"]);

/**
 * @param {Node} node
 * @param {Node} fresh
 */
export function morph(node, fresh) {
  if (node.isEqualNode(fresh)) return;
  if (!(node instanceof Element && fresh instanceof Element)) {
    node.nodeValue = fresh.nodeValue;
  } else if (!node.hasAttribute("data-keep")) {
    copyAttributes(node, fresh);
    morphChildren(node, fresh);
  }
}

/**
 * @param {Element} element
 * @param {Element} fresh
 */
function copyAttributes(element, fresh) {
  for (const name of new Set([...element.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (KEPT_ATTRIBUTES.has(name) || value === element.getAttribute(name)) continue;
    if (value === null) element.removeAttribute(name);
    else element.setAttribute(name, value);
  }
}

/**
 * @param {Element} parent
 * @param {Element} fresh
 */
function morphChildren(parent, fresh) {
  const ids = new Set([...fresh.children].map(idOf));
  for (const child of [...parent.children]) {
    if (idOf(child) && !ids.has(idOf(child))) child.remove();
  }
  const old = [...parent.childNodes];
  let next = 0;
  for (const wanted of [...fresh.childNodes]) {
    const at = findMatch(old, next, wanted);
    if (at < 0) {
      parent.insertBefore(wanted, old[next] ?? null);
      continue;
    }
    for (const passed of old.slice(next, at)) passed.remove();
    morph(old[at], wanted);
    next = at + 1;
  }
  for (const rest of old.slice(next)) rest.remove();
}

/** @param {Node} node */
const idOf = (node) => (node instanceof Element ? (node.getAttribute("id") ?? "") : "");

/**
 * Finds the old node that a wanted one stands for, or -1. Only an id is looked for beyond another element.
 * @param {Node[]} old
 * @param {number} from
 * @param {Node} wanted
 */
function findMatch(old, from, wanted) {
  for (let at = from; at < old.length; at++) {
    if (old[at].nodeName === wanted.nodeName && idOf(old[at]) === idOf(wanted)) return at;
    if (old[at] instanceof Element && !idOf(wanted)) break;
  }
  return -1;
}
