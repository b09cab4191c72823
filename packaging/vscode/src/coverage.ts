// The status bar's item, which tells how much of the active file was checked.
import * as vscode from 'vscode';
import type { Range } from 'vscode-languageclient';

interface Gap {
  range: Range;
  function: string;
  reason: string;
  rules: string[];
}

/** The parameters of the server's `cudalint/coverage` notification. */
export interface Coverage {
  uri: string;
  kernels: number;
  partialKernels: number;
  gaps: Gap[];
}

function hasNotice(uri: vscode.Uri, code: string): boolean {
  return vscode.languages.getDiagnostics(uri).some((entry) => entry.source === 'cudalint' && entry.code === code);
}

function summary(uri: vscode.Uri, { kernels, partialKernels, gaps }: Coverage): string {
  const counted = `${kernels} ${kernels === 1 ? 'kernel' : 'kernels'}`;
  if (hasNotice(uri, 'not-analysed')) return '$(error) cudalint: not analysed';
  if (partialKernels) return `$(warning) cudalint: ${kernels - partialKernels} of ${counted} checked in full`;
  if (gaps.length || hasNotice(uri, 'partly-analysed')) return '$(warning) cudalint: partly analysed';
  return `$(check) cudalint: ${kernels ? counted : 'host code'} checked`;
}

export class CoverageBar implements vscode.Disposable {
  private readonly item = vscode.window.createStatusBarItem('coverage', vscode.StatusBarAlignment.Left);
  private readonly files = new Map<string, Coverage>();
  private problem: string | undefined;
  private readonly disposables = vscode.Disposable.from(
    this.item,
    vscode.window.onDidChangeActiveTextEditor(this.refresh.bind(this)),
    vscode.languages.onDidChangeDiagnostics(this.refresh.bind(this)),
    vscode.workspace.onDidCloseTextDocument((document) => this.files.delete(document.uri.toString())),
  );

  /** Forgets every file. With a problem, there is no server, and the item says so. */
  reset(problem?: string): void {
    this.files.clear();
    this.problem = problem;
    this.refresh();
  }

  update(coverage: Coverage): void {
    this.files.set(vscode.Uri.parse(coverage.uri).toString(), coverage);
    this.refresh();
  }

  async showGaps(): Promise<void> {
    const editor = vscode.window.activeTextEditor;
    const gaps = editor && this.files.get(editor.document.uri.toString())?.gaps;
    if (!gaps?.length) {
      await vscode.commands.executeCommand('workbench.actions.view.problems');
      return;
    }
    const items = gaps.map((gap) => ({
      label: gap.reason,
      description: `${gap.function}, line ${gap.range.start.line + 1}`,
      detail: `Not checked: ${gap.rules.join(', ')}`,
      start: new vscode.Position(gap.range.start.line, gap.range.start.character),
    }));
    const chosen = await vscode.window.showQuickPick(items, { title: 'What cudalint did not check' });
    if (editor && chosen) {
      await vscode.window.showTextDocument(editor.document, { selection: new vscode.Range(chosen.start, chosen.start) });
    }
  }

  dispose(): void {
    this.disposables.dispose();
  }

  private refresh(): void {
    const uri = vscode.window.activeTextEditor?.document.uri;
    const coverage = uri && this.files.get(uri.toString());
    if (this.problem) this.show('$(error) cudalint: not running', this.problem, 'cudalint.restart');
    else if (coverage) this.show(summary(uri, coverage), 'Show what was not checked', 'cudalint.showCoverage');
    else this.item.hide();
  }

  private show(text: string, tooltip: string, command: string): void {
    Object.assign(this.item, { name: 'cudalint', text, tooltip, command });
    this.item.show();
  }
}
