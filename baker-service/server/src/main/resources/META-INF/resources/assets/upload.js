// Lets a file be dropped anywhere on a page that has an upload form, and shows the upload's progress.

const form = document.querySelector("form.upload");
if (form) enhance(form);

function enhance(form) {
  const input = form.elements.file;
  const zone = form.querySelector(".drop");
  const progress = form.querySelector("progress");
  const problem = form.querySelector("[role=alert]");
  const button = form.querySelector("button");
  const idleLabel = button.textContent;

  function rest(message) {
    problem.textContent = message;
    problem.hidden = !message;
    progress.hidden = true;
    button.disabled = false;
    button.textContent = idleLabel;
  }

  function chosen() {
    const file = input.files[0];
    form.querySelector("[data-file]").textContent = file?.name ?? "Drop a file here, or choose one";
    const tooLarge = file?.size > Number(form.dataset.limit);
    rest(tooLarge ? `${file.name} is over the size limit. Leave out what the mod does not use, or shrink its textures.` : "");
    button.disabled = tooLarge;
  }

  input.addEventListener("change", chosen);
  addEventListener("pageshow", chosen);
  addEventListener("dragleave", () => zone.classList.remove("armed"));
  addEventListener("dragover", (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    zone.classList.add("armed");
  });
  addEventListener("drop", (event) => {
    const { files, items } = event.dataTransfer;
    if (!files.length) return;
    event.preventDefault();
    zone.classList.remove("armed");
    if (!progress.hidden) return;
    if (files.length > 1 || items[0].webkitGetAsEntry()?.isDirectory) {
      rest("An upload is one file. Put the model and its textures in a ZIP, and drop that.");
    } else {
      input.files = files;
      chosen();
    }
    form.scrollIntoView({ block: "nearest" });
    button.focus();
  });

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const request = new XMLHttpRequest();
    request.upload.onprogress = ({ loaded, total }) => {
      progress.value = loaded / total;
      button.textContent = loaded < total ? `Uploading, ${Math.floor((100 * loaded) / total)}%` : "Storing…";
    };
    request.onload = () => {
      if (request.status === 200) location.assign(request.responseURL);
      else if (request.status === 401) rest("Your session has ended. Reload the page to sign in again.");
      else rest(`${request.response?.detail ?? `The upload failed with status ${request.status}`}.`);
    };
    request.onerror = () => rest("The upload was cut off. Check your connection, and try again.");
    request.open("POST", form.action);
    request.responseType = "json";
    request.send(new FormData(form));
    rest("");
    progress.value = 0;
    progress.hidden = false;
    button.disabled = true;
  });
}
