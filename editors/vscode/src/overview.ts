import { type Disposable, EventEmitter, ThemeIcon, type TreeDataProvider, TreeItem, TreeItemCollapsibleState, Uri, window } from "vscode";
import { workspaceTarget } from "./drills";
import { literal } from "./literal";
import { practiceRoot } from "./practice";
import type { Item } from "./protocol";
import type { Server } from "./server";

const icons: Record<string, string> = {
  done: "pass-filled",
  done_late: "pass",
  ticked: "check",
  under_way: "edit",
  awaits_gate: "key",
  to_do: "circle-large-outline",
  next: "play",
  assess: "checklist",
  gate: "key",
  teachback: "comment-discussion",
  report: "graph",
  roadmap: "map",
  trust: "shield",
};

/** A row's id is its place in the tree, so that VS Code keeps it open or closed. */
interface Row extends Item {
  id: string;
  depth: number;
}

/** The Etude view: today's queue, the roadmap and the modules by tier. Outside a workspace it is empty, and shows its welcome. */
export class Overview implements TreeDataProvider<Row>, Disposable {
  private readonly changes = new EventEmitter<undefined>();
  readonly onDidChangeTreeData = this.changes.event;
  private readonly view = window.createTreeView("etude.overview", { treeDataProvider: this });

  constructor(private readonly server: Server) {}

  refresh(): void {
    this.changes.fire(undefined);
  }

  async getChildren(parent?: Row): Promise<Row[]> {
    const items = parent ? parent.items : practiceRoot() === undefined ? [] : await this.server.execute("today", workspaceTarget()).catch(() => []);
    return (items ?? []).map((item, index) => ({ ...item, id: `${parent?.id ?? ""}/${index} ${item.label}`, depth: (parent?.depth ?? 0) + 1 }));
  }

  getTreeItem({ id, depth, label, detail, state, command, arguments: args, file, items }: Row): TreeItem {
    const isUnderWay = items?.some((each) => each.state === "under_way" || each.state === "awaits_gate");
    const folded = depth === 1 || isUnderWay ? TreeItemCollapsibleState.Expanded : TreeItemCollapsibleState.Collapsed;
    const item = new TreeItem(literal(label), items ? folded : TreeItemCollapsibleState.None);
    const icon = icons[state ?? (args ? "" : (command ?? ""))];
    return Object.assign(item, {
      id,
      description: literal(detail ?? ""),
      tooltip: [label, detail].filter(Boolean).join(": "),
      iconPath: icon && new ThemeIcon(icon),
      command: command && { title: label, command: `etude.${command}`, arguments: [{ ...args, ...(file ? { uri: Uri.file(file).toString() } : workspaceTarget()) }] },
    });
  }

  dispose(): void {
    this.view.dispose();
    this.changes.dispose();
  }
}
