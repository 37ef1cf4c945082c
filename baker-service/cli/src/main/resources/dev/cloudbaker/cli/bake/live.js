// Written by "baker bake --watch", which deletes it when it ends.
// A page that is opened from disk may fetch nothing but scripts, so the report loads this again and again.
function showLatestBake(latest) {
  const tab = 'baker-view';
  if (latest.bake !== null && latest.bake !== document.documentElement.dataset.bake) {
    sessionStorage.setItem(tab, document.querySelector('input[name=view]:checked')?.id ?? '');
    location.reload();
    return;
  }
  document.getElementById(sessionStorage.getItem(tab))?.click();
  sessionStorage.removeItem(tab);

  const banner = document.getElementById('problem');
  banner.hidden = latest.problem === null;
  banner.textContent = banner.hidden ? '' : `The latest change was not baked: ${latest.problem}`;

  const askAgain = () => setTimeout(() => {
    const script = document.createElement('script');
    script.src = `report.live?${Date.now()}`;
    script.onload = () => script.remove();
    script.onerror = () => {
      script.remove();
      askAgain();
    };
    document.head.append(script);
  }, 200);
  askAgain();
}
