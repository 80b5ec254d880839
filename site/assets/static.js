// A file server ignores the query of an address. This leads on to the revision that a citation names,
// and says so if the page is not what was asked for.

const metas = [...document.querySelectorAll("meta[name=parameters]")];
const own = new URLSearchParams(metas.map((meta) => meta.getAttribute("content")).join("&"));
const asked = new URLSearchParams(location.search);
const isPlayedHere = document.getElementById("engine") && !document.querySelector(".beside");

/** @param {[string, string]} parameter */
function isUnmet([name, value]) {
  if (name === "edition") {
    return value.toLowerCase() !== own.get(name)?.toLowerCase();
  }
  const isTaken = isPlayedHere || (name === "q" && document.getElementById("results"));
  return !isTaken && !own.getAll(name).includes(value) && !/^(clause$|utm_|fbclid|gclid)/.test(name);
}

const revision = Number(asked.get("revision"));
const unmet = [...asked].filter((parameter) => parameter[1] && isUnmet(parameter));
if (metas[0].hasAttribute("data-has-revisions") && Number.isInteger(revision) && revision > 0 && revision < Number(own.get("revision"))) {
  location.replace(`revision-${revision}/index.html${location.search}${location.hash}`);
} else if (unmet.length > 0) {
  const listed = unmet.map(([name, value]) => `${name}=${value}`).join(", ");
  const notice = Object.assign(document.createElement("p"), { className: "notice warning edition", id: "unmet", role: "alert" });
  notice.textContent = `This is not quite the page that the address names. A static copy cannot apply ${listed}.`;
  document.querySelector("main")?.prepend(notice);
}
