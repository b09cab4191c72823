// Which cudalint to run. A workspace has a say only once the user trusts it.
import type { PythonExtension } from '@vscode/python-extension';
import { accessSync, constants, statSync } from 'node:fs';
import { homedir } from 'node:os';
import * as path from 'node:path';
import { extensions, workspace } from 'vscode';

const ENVIRONMENT_FOLDERS = ['.venv', 'venv', '.conda', '.pixi/envs/default'];

export type Location = { program: string } | { problem: string };

export async function pythonExtension(): Promise<PythonExtension | undefined> {
  return workspace.isTrusted ? extensions.getExtension<PythonExtension>('ms-python.python')?.activate() : undefined;
}

function isProgram(file: string): boolean {
  try {
    accessSync(file, constants.X_OK);
    return statSync(file).isFile();
  } catch {
    return false;
  }
}

function trustedFolders(): string[] {
  return workspace.isTrusted ? (workspace.workspaceFolders ?? []).map((folder) => folder.uri.fsPath) : [];
}

function configuredPlaces(setting: string): string[] {
  const file = setting.replace(/^~(?=\/)/, homedir()).replace(/^\$\{workspaceFolder\}\//, '');
  return path.isAbsolute(file) ? [file] : trustedFolders().map((folder) => path.join(folder, file));
}

async function usualPlaces(): Promise<string[]> {
  // This is the path of the selected interpreter, or of its environment.
  const python = (await pythonExtension())?.environments.getActiveEnvironmentPath().path;
  const directories = [
    ...(python ? [path.dirname(python), path.join(python, 'bin')] : []),
    ...trustedFolders().flatMap((folder) => ENVIRONMENT_FOLDERS.map((name) => path.join(folder, name, 'bin'))),
    ...(process.env.PATH ?? '').split(path.delimiter),
    path.join(homedir(), '.local/bin'), // where pipx and `pip install --user` put it
  ];
  // A relative entry of PATH would lead into the workspace.
  return directories.filter((directory) => path.isAbsolute(directory)).map((bin) => path.join(bin, 'cudalint'));
}

export async function locate(): Promise<Location> {
  const setting = workspace.getConfiguration('cudalint').get('path', '');
  const isNamed = !['', 'cudalint'].includes(setting);
  const program = (isNamed ? configuredPlaces(setting) : await usualPlaces()).find(isProgram);
  if (program) return { program };
  if (isNamed) return { problem: `The setting cudalint.path is '${setting}', which is no program that may be run.` };
  const searched = workspace.isTrusted
    ? "on PATH or in the workspace's Python environment"
    : 'on PATH, and the environment of an untrusted workspace is not searched';
  return {
    problem:
      `cudalint was not found ${searched}. Download its wheel from the release that this extension came from ` +
      'and run "pip install cudalint-*.whl", or set cudalint.path.',
  };
}
