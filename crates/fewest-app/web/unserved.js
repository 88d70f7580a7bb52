// A browser loads no module from a file's address, so this plain script says why the page is empty there.

if (location.protocol === "file:") document.getElementById("unserved")?.removeAttribute("hidden");
