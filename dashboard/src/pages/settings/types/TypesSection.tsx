// The tenant's feedback types: those that are built in, defined, or merely seen.

import { useQuery } from "@tanstack/preact-query";
import { typesQuery } from "../../../api/queries";
import { hasScope, READ, WRITE } from "../../../api/scopes";
import type { FeedbackType, Identity } from "../../../api/types";
import { displayOf } from "../../../kinds";
import { Badge, LongList } from "../../../ui/controls";
import { Loaded } from "../../../ui/loading";
import { Phrase } from "../../../ui/prose";
import { Entry, MissingScope } from "../parts/Entry";
import { listingFor, type Listing } from "../parts/listing";
import { ListingCard } from "../parts/ListingCard";
import { isDefinable, typeDraftFor, TypeForm, type TypeDraft } from "./TypeForm";

// Every defined type fits, so only names that records merely had wait behind "Show more".
const FIRST_SHOWN = 110;

function TypeEntry({
  type,
  listing,
  mayWrite,
}: {
  type: FeedbackType;
  listing: Listing<TypeDraft>;
  mayWrite: boolean;
}) {
  const { name, defined, builtIn, description } = type;
  const badges = (
    <>
      {builtIn && <Badge tone="plain">Built in</Badge>}
      {!defined && <Badge tone="caution">Not defined</Badge>}
      {type.openToUsers && <Badge tone="plain">Open to users</Badge>}
    </>
  );
  const id = `type-${name}`;
  const verb = defined ? "Change" : "Define";
  const button = mayWrite && !builtIn && isDefinable(name) && (
    <button id={id} aria-label={`${verb} ${name}`} onClick={() => listing.openForm(typeDraftFor(type), id)}>
      {verb}
    </button>
  );
  return (
    <Entry name={name} badges={badges} actions={button}>
      <span>
        {!defined && "Seen in records. "}
        {defined || isDefinable(name) ? displayOf(type).summary : "A type with such a name cannot be defined."}
      </span>
      {description && <Phrase text={description} />}
    </Entry>
  );
}

export function TypesSection({ identity }: { identity: Identity }) {
  const query = useQuery(typesQuery);
  const listing = listingFor<TypeDraft>(typesQuery.queryKey);
  const mayWrite = hasScope(identity, WRITE);
  return (
    <ListingCard
      listing={listing}
      title="Types"
      lede="What people can score. Reviewers are asked for each defined type, and a value that does not fit is refused."
      adding={mayWrite ? { title: "Define a type", onAdd: () => listing.openForm(typeDraftFor()) } : undefined}
      renderForm={(draft) => <TypeForm draft={draft} listing={listing} types={query.data ?? []} />}
    >
      <MissingScope identity={identity} scope={WRITE} purpose="define or change a type" />
      <Loaded query={query}>
        {(types) => (
          <LongList items={types} firstShown={FIRST_SHOWN}>
            {(shown) => (
              <ul class="entries">
                {shown.map((type) => (
                  <TypeEntry key={type.name} type={type} listing={listing} mayWrite={mayWrite} />
                ))}
              </ul>
            )}
          </LongList>
        )}
      </Loaded>
      <MissingScope identity={identity} scope={READ} purpose="see the types that are closed to users" />
    </ListingCard>
  );
}
