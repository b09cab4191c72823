// Starts `cudalint server`, and starts it again whenever the choice of program or options may have changed.
import type { PythonExtension } from '@vscode/python-extension';
import * as vscode from 'vscode';
import { LanguageClient, State, type StaticFeature } from 'vscode-languageclient/node';
import { CoverageBar, type Coverage } from './coverage';
import { locate, pythonExtension } from './locate';

const LANGUAGES = ['cuda-cpp', 'cpp', 'c'];

const ASKS_FOR_COVERAGE: StaticFeature = {
  fillClientCapabilities: (capabilities) => (capabilities.experimental = { cudalintCoverage: true }),
  getState: () => ({ kind: 'static' }),
  initialize: () => undefined,
  clear: () => undefined,
};

class Server {
  private client: LanguageClient | undefined;
  private lastStep = Promise.resolve();

  constructor(
    private readonly bar: CoverageBar,
    private readonly log: vscode.LogOutputChannel,
  ) {}

  /** Restarts wait for each other, so that there is never a second server. */
  restart = (): Promise<void> => (this.lastStep = this.stop().then(() => this.start()));

  async stop(): Promise<void> {
    await this.lastStep;
    // A server that does not end in time is killed, which is all that is wanted here.
    await this.client?.dispose().catch(() => undefined);
    this.client = undefined;
  }

  private async start(): Promise<void> {
    const location = await locate();
    if ('problem' in location) {
      this.bar.reset(location.problem);
      void offerSettings(location.problem);
      return;
    }
    this.log.info(`Running ${location.program}`);
    const options = vscode.workspace.getConfiguration('cudalint').get<string[]>('arguments', []);
    this.client = new LanguageClient(
      'cudalint',
      { command: location.program, args: ['server', ...options] },
      { documentSelector: LANGUAGES.map((language) => ({ scheme: 'file', language })), outputChannel: this.log },
    );
    this.client.registerFeature(ASKS_FOR_COVERAGE);
    this.client.onNotification('cudalint/coverage', (coverage: Coverage) => {
      this.bar.update(coverage);
    });
    this.client.onDidChangeState(({ newState }) => {
      const isUp = newState === State.Starting || newState === State.Running;
      this.bar.reset(isUp ? undefined : 'The server has stopped. The Output panel tells why.');
    });
    // The client shows a failure itself.
    await this.client.start().catch(() => undefined);
  }
}

async function offerSettings(problem: string): Promise<void> {
  const choice = await vscode.window.showErrorMessage(problem, 'Look Again', 'Open Settings');
  if (choice === 'Look Again') await vscode.commands.executeCommand('cudalint.restart');
  if (choice === 'Open Settings') await vscode.commands.executeCommand('workbench.action.openSettings', 'cudalint');
}

let server: Server | undefined;

export async function activate({ subscriptions }: vscode.ExtensionContext): Promise<void> {
  const bar = new CoverageBar();
  const log = vscode.window.createOutputChannel('cudalint', { log: true });
  const { restart } = (server = new Server(bar, log));
  // The Python extension can come later than this one: when it is installed, or the workspace is trusted.
  let python: PythonExtension | undefined;
  const followPython = async () => {
    const found = await pythonExtension();
    if (!found || found === python) return false;
    python = found;
    subscriptions.push(python.environments.onDidChangeActiveEnvironmentPath(restart));
    return true;
  };
  subscriptions.push(
    bar,
    log,
    vscode.commands.registerCommand('cudalint.restart', restart),
    vscode.commands.registerCommand('cudalint.showCoverage', () => bar.showGaps()),
    vscode.workspace.onDidChangeConfiguration((change) => change.affectsConfiguration('cudalint') && restart()),
    vscode.extensions.onDidChange(async () => (await followPython()) && restart()),
    vscode.workspace.onDidGrantWorkspaceTrust(() => Promise.all([restart(), followPython()])),
  );
  await Promise.all([restart(), followPython()]);
}

export async function deactivate(): Promise<void> {
  await server?.stop();
}
