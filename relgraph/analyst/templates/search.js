// Show only the facts whose names or sentences have every word that is typed.
const box = document.querySelector(".search");
const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
const facts = [...document.querySelectorAll(".fact")].map((fact) => [fact, plain(fact.textContent)]);
box.hidden = !facts.length;
box.querySelector("input").addEventListener("input", ({ target }) => {
  const words = plain(target.value).split(/\s+/).filter(Boolean);
  for (const [fact, text] of facts) fact.hidden = !words.every((word) => text.includes(word));
  for (const group of document.querySelectorAll(".group")) {
    group.hidden = [...group.querySelectorAll(".fact")].every((fact) => fact.hidden);
  }
  const shown = facts.filter(([fact]) => !fact.hidden).length;
  box.querySelector("output").value = words.length ? `${shown} of ${facts.length} facts` : "";
});
