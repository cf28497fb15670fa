import type { VNode } from "preact";
import type { Block, Cell, Page, Picture, Table } from "../../engine/protocol";

/** In an image, an SVG can run nothing and fetch nothing. */
function imageUrl(svg: string): string {
  return `data:image/svg+xml,${encodeURIComponent(svg)}`;
}

export function Chart({ picture }: { picture: Picture }): VNode {
  return (
    <picture class="chart">
      <source media="(max-width: 520px)" srcset={imageUrl(picture.narrow_svg)} />
      <img src={imageUrl(picture.svg)} alt={picture.alt} />
    </picture>
  );
}

function CellText({ text, kind, is_strong }: Cell): VNode {
  const inner = kind === "code" ? <code>{text}</code> : <>{text}</>;
  return is_strong ? <strong>{inner}</strong> : inner;
}

function Grid({ table }: { table: Table }): VNode {
  return (
    <div class="scroll" tabIndex={0} role="group" aria-label={table.title || table.header.join(", ")}>
      <table>
        <thead>
          <tr>
            {table.header.map((name, column) =>
              name ? (
                <th scope="col" class={table.rows[0]?.[column]?.kind}>
                  {name}
                </th>
              ) : (
                <td />
              ),
            )}
          </tr>
        </thead>
        <tbody>
          {table.rows.map((row) => (
            <tr>
              {row.map((cell) => (
                <td class={cell.kind}>
                  <CellText {...cell} />
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

function Part({ kind, of }: Block): VNode {
  if (kind === "note") return <p>{of}</p>;
  if (kind === "code") return <pre>{of.join("\n")}</pre>;
  if (kind === "list") {
    return (
      <>
        <h3>{of[0]}</h3>
        <ul>
          {of[1].map((line) => (
            <li>{line}</li>
          ))}
        </ul>
      </>
    );
  }
  return of.placing === "always" ? (
    <>
      {of.title && <h3>{of.title}</h3>}
      <Grid table={of} />
    </>
  ) : (
    <details>
      <summary>{of.title}</summary>
      <Grid table={of} />
    </details>
  );
}

/** A result's charts, tables and footer. */
export function PageBody({ page }: { page: Page }): VNode {
  return (
    <div class="page" lang={page.language}>
      {page.pictures.map((picture) => (
        <Chart key={picture.name} picture={picture} />
      ))}
      {page.blocks.map((block) => (
        <Part {...block} />
      ))}
      {page.credit && (
        <p class="aside credit">
          {page.credit}
          <br />
          <code>{page.command}</code>
        </p>
      )}
    </div>
  );
}
