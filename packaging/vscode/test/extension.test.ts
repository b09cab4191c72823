// One user's session, in order. It gets the program in CUDALINT and the packaged extension in VSIX.
// With SCREENSHOT set, it also takes the picture of docs/editors.md.
import { createVSIX } from '@vscode/vsce';
import assert from 'node:assert/strict';
import { existsSync, mkdirSync, symlinkSync } from 'node:fs';
import { test } from 'node:test';
import { setTimeout } from 'node:timers/promises';
import type { Locator } from 'playwright-core';
import { eventually, openEditor, runCommand, write } from './editor.ts';

const { CUDALINT, VSIX, SCREENSHOT } = process.env;
assert(CUDALINT && VSIX);
const scratch = process.cwd();
const folder = `${scratch}/blur`;

const SOURCE = `#include <chrono>
#include <cstdio>
using Clock = std::chrono::steady_clock;

__global__ void blur(float *image) { image[threadIdx.x] *= 0.5f; }

void measure(float *image)
{
    auto start = Clock::now();
    blur<<<1, 256>>>(image);
    auto stop = Clock::now();
    printf("%ld ns\\n", (long)(stop - start).count());
}
`;

const RECURSIVE = `__global__ void fill(float *out) { out[blockIdx.x * blockDim.x + threadIdx.x] = 1; }
void halve(float *out, int n)
{
    fill<<<8, 256>>>(out);
    if (n > 1) halve(out, n / 2);
}
void fold(float *out, int n) { halve(out, n); }
`;

// The part of the Python extension's interface that is used, with a command that selects an environment.
const PYTHON_EXTENSION = `const vscode = require('vscode');
exports.activate = () => {
  const changed = new vscode.EventEmitter();
  let active = { path: 'python' };
  vscode.commands.registerCommand('python.select', () => changed.fire(active = { path: '${scratch}/conda/bin/python' }));
  return { environments: { getActiveEnvironmentPath: () => active, onDidChangeActiveEnvironmentPath: changed.event } };
};`;

async function packagePythonExtension(): Promise<string> {
  const manifest = {
    name: 'python',
    publisher: 'ms-python',
    version: '1.0.0',
    engines: { vscode: '^1.91.0' },
    main: 'main.js',
    files: ['main.js'],
    activationEvents: [],
    contributes: { commands: [{ command: 'python.select', title: 'Select the conda environment' }] },
  };
  write('python/package.json', JSON.stringify(manifest));
  write('python/main.js', PYTHON_EXTENSION);
  const packagePath = `${scratch}/python.vsix`;
  await createVSIX({ cwd: 'python', packagePath, dependencies: false, skipLicense: true, allowMissingRepository: true });
  return packagePath;
}

/** Writes a cudalint that leaves a mark when it is run, and returns a test for the mark. */
function markedProgram(file: string): () => boolean {
  write(file, `#!/bin/sh\ntouch "$0.ran"\nexec '${CUDALINT}' "$@"\n`, 0o755);
  return () => existsSync(`${file}.ran`);
}

const namedHasRun = markedProgram(`${folder}/tools/cudalint`);
const venvHasRun = markedProgram(`${folder}/.venv/bin/cudalint`);
const condaHasRun = markedProgram(`${scratch}/conda/bin/cudalint`);
write(`${folder}/blur.cu`, SOURCE);
write(`${folder}/fold.cu`, RECURSIVE);
write(`${folder}/.vscode/settings.json`, '{"cudalint.path": "tools/cudalint"}');
mkdirSync('bin');
const extensions = [VSIX, await packagePythonExtension()];
const { page, close } = await openEditor(`${scratch}/home`, `${scratch}/bin`, extensions, folder, 'blur.cu');

const shown = (selector: string, hasText: string | RegExp) => page.locator(selector, { hasText }).first();
const status = (text: string) => shown('.statusbar-item', text);
const problem = (text: string) => shown('.markers-panel .monaco-list-row', text);
const finding = shown('.view-line', /stop\s=/).getByText('now');
const appears = (locator: Locator) => eventually(() => locator.waitFor());

// Each step builds on the one before, so the first failure ends them.
const STEPS: Record<string, () => Promise<void>> = {
  async 'says how to install a missing cudalint'() {
    await appears(shown('.notification-toast', /cudalint was not found.*pip install/));
    await appears(status('cudalint: not running'));
  },

  async 'runs the one on PATH, and none of an untrusted workspace'() {
    symlinkSync(CUDALINT, 'bin/cudalint');
    await eventually(() => shown('.notification-toast .monaco-button', 'Look Again').click({ noWaitAfter: true }));
    await appears(status('cudalint: 1 kernel checked'));
    await appears(status('Restricted Mode'));
    assert(!namedHasRun() && !venvHasRun());
  },

  async 'gives the measured impact on hover'() {
    await eventually(async () => {
      await finding.click();
      await runCommand(page, 'Show or Focus Hover');
      await shown('.monaco-hover', 'Measured impact').waitFor();
    });
    if (SCREENSHOT) await page.screenshot({ path: SCREENSHOT });
  },

  async 'shows a finding with its related places'() {
    await eventually(async () => {
      await runCommand(page, 'Focus Problems');
      await problem("timer stops while kernel 'blur'").waitFor();
      await problem("kernel 'blur' is launched here").waitFor();
    });
  },

  async 'applies a quick fix'() {
    await eventually(async () => {
      await finding.click();
      await runCommand(page, 'Quick Fix...');
      await shown('.action-widget .monaco-list-row.focused', /cuda\w+Synchronize/).waitFor();
    });
    await page.keyboard.press('Enter');
    await appears(shown('.view-line', /cuda\w+Synchronize/));
    await appears(shown('.markers-panel', 'No problems have been detected'));
  },

  async 'tells what was not checked'() {
    await eventually(async () => {
      await shown('.explorer-item', 'fold.cu').click();
      await status('cudalint: partly analysed').click();
      await shown('.quick-input-list .monaco-list-row', /recursive.*line 5/).click();
      await status('Ln 5, Col').waitFor();
    });
  },

  async 'runs the program that the workspace names once it is trusted'() {
    await eventually(async () => {
      await runCommand(page, 'Manage Workspace Trust');
      await shown('.workspace-trust-editor .monaco-button', /^Trust$/).click({ noWaitAfter: true });
    });
    await eventually(() => assert(namedHasRun()));
  },

  async "prefers the workspace's environment to PATH"() {
    assert(!venvHasRun());
    await eventually(async () => {
      write(`${folder}/.vscode/settings.json`, '{}');
      await setTimeout(1000);
      assert(venvHasRun());
    });
  },

  async 'follows the environment that the Python extension selects'() {
    assert(!condaHasRun());
    await eventually(async () => {
      await runCommand(page, 'Select the conda environment');
      await setTimeout(1000);
      assert(condaHasRun());
    });
  },
};

let hasFailed = false;
for (const [name, step] of Object.entries(STEPS)) {
  await test(name, { skip: hasFailed }, async () => {
    hasFailed = true;
    await step().catch(async (error: unknown) => {
      console.log(await page.locator('body').innerText());
      throw error;
    });
    hasFailed = false;
  });
}
await close();
