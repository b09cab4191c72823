// A real VS Code, as code-server on the loopback address, and a Chromium that shows it.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import * as path from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout } from 'node:timers/promises';
import { chromium, type Page } from 'playwright-core';

const PATIENCE_MS = 180_000;
const ONE_TRY_MS = 5_000;

const USER_SETTINGS = {
  'chat.disableAIFeatures': true,
  'editor.hover.above': false,
  'editor.minimap.enabled': false,
  'extensions.ignoreRecommendations': true,
  'files.autoSave': 'off',
  'git.enabled': false,
  'security.workspace.trust.banner': 'never',
  'security.workspace.trust.startupPrompt': 'never',
  'workbench.colorTheme': 'Default Light Modern',
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'workbench.startupEditor': 'none',
};

export function write(file: string, text: string, mode = 0o644): void {
  mkdirSync(path.dirname(file), { recursive: true });
  writeFileSync(file, text, { mode });
}

function which(name: string): string {
  return execFileSync('sh', ['-c', `command -v ${name}`], { encoding: 'utf8' }).trim();
}

/** Installs the extensions under `home`, and opens `file` of `folder`. The editor's PATH starts with `bin`. */
export async function openEditor(home: string, bin: string, extensions: string[], folder: string, file: string) {
  const program = which('code-server');
  const searched = `${path.dirname(program)}:/usr/bin:/bin`;
  const env = { CUDALINT_CACHE_DIR: process.env.CUDALINT_CACHE_DIR, HOME: home, SHELL: '/bin/sh', PATH: searched, EXTENSIONS_GALLERY: '{}' };
  // Extensions get the PATH of a login shell.
  write(`${home}/.profile`, `export PATH='${bin}':$PATH\n`);
  write(`${home}/.local/share/code-server/User/settings.json`, JSON.stringify(USER_SETTINGS));
  execFileSync(program, extensions.flatMap((vsix) => ['--install-extension', vsix]), { env });

  const options = '--auth none --bind-addr 127.0.0.1:0 --disable-telemetry --disable-update-check'.split(' ');
  const server = spawn(program, options, { env, detached: true, stdio: ['ignore', 'pipe', 'inherit'] });
  const stopServer = () => server.pid && server.exitCode === null && process.kill(-server.pid, 'SIGKILL');
  process.once('exit', stopServer);
  let address: string | undefined;
  for await (const line of createInterface(server.stdout)) {
    if ((address = /listening on (http:\S+)/.exec(line)?.[1])) break;
  }
  if (!address) throw new Error('code-server did not start');
  server.stdout.resume();

  const browser = await chromium.launch({
    executablePath: which('chromium'),
    args: ['--disable-gpu', '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'],
  });
  const page = await browser.newPage({ viewport: { width: 1100, height: 620 } });
  page.setDefaultTimeout(ONE_TRY_MS);
  const payload = JSON.stringify([['openFile', `vscode-remote://${new URL(address).host}${folder}/${file}`]]);
  await page.goto(`${address}?${new URLSearchParams({ folder, payload })}`, { timeout: PATIENCE_MS });

  async function close() {
    await browser.close();
    process.off('exit', stopServer);
    if (stopServer()) await once(server, 'exit');
  }
  return { page, close };
}

/** Tries until it succeeds. The editor drops a key or closes a menu when its focus happens to move. */
export async function eventually(attempt: () => unknown): Promise<void> {
  for (const start = Date.now(); ; await setTimeout(100)) {
    try {
      await attempt();
      return;
    } catch (error) {
      if (Date.now() - start > PATIENCE_MS) throw error;
    }
  }
}

export async function runCommand(page: Page, name: string): Promise<void> {
  await page.keyboard.press('Escape');
  await page.keyboard.press('F1');
  await page.locator('.quick-input-box input').fill(`>${name}`);
  await page.locator('.quick-input-list .monaco-list-row', { hasText: name }).first().click();
}
