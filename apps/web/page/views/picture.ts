// The command's picture, which can be clicked. Its frame says what its axes hold.

import { make } from "../dom";

export function picture(svg: string, pick: (heaps: string[]) => void): HTMLElement {
  const drawing = new DOMParser().parseFromString(svg, "image/svg+xml");
  // The title and the notes under it.
  const words = [...drawing.querySelectorAll("svg > g > text")].map((text) => text.textContent);
  const src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  const image = make("img", { src, alt: words.join(" ").replace(/\s+/g, " ") });
  const frame = drawing.querySelector<SVGElement>(".frame");
  const size = (element: Element, name: string) => Number(element.getAttribute(name));
  image.style.setProperty("--width", `${size(drawing.documentElement, "width")}px`);
  image.onclick = ({ offsetX, offsetY }) => {
    if (!frame) return;
    const scale = size(drawing.documentElement, "width") / image.width;
    const [left, top] = corner(frame);
    const across = (offsetX * scale - left) / size(frame, "width");
    const up = 1 - (offsetY * scale - top) / size(frame, "height");
    if ([across, up].some((share) => share < 0 || share >= 1)) return;
    pick(heapsAt(frame.dataset, across, up).map((heap) => BigInt(Math.floor(heap)).toString()));
  };
  return make("div", { className: "scrolls", tabIndex: 0 }, image);
}

function corner(element: Element): [number, number] {
  const [left, top] = element.parentElement ? corner(element.parentElement) : [0, 0];
  const [x = 0, y = 0] = element.getAttribute("transform")?.match(/-?\d+/g)?.map(Number) ?? [];
  return [left + x, top + y];
}

function heapsAt({ x = "", y = "" }: DOMStringMap, across: number, up: number): number[] {
  const [[, lastX], [scale, lastY, fold]] = [x.split(" "), y.split(" ")];
  const column = Math.floor(across * (Number(lastX) + 1));
  if (scale === "rows") return [Math.floor((1 - up) * (Number(lastY) + 1)) * Number(fold) + column];
  if (scale === "logarithmic") return [Math.round(Number(lastY) ** up)];
  return [column, up * (Number(lastY) + 1)];
}
