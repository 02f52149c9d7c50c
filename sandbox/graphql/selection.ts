import type { DocumentNode, GraphQLNamedType, GraphQLSchema, OperationDefinitionNode, SelectionSetNode } from "graphql";
import type { Args } from "./graph";
import { library } from "./library";

/** A field that a valid document asks for, with its fragments and variables filled in. */
export interface Selected {
  /** The type that it is asked of. Inside a fragment, that is the fragment's. */
  parent: string;
  name: string;
  /** Its key in the reply. */
  alias: string;
  /** Without list or non-null marks. */
  type: string;
  args: Args;
  children: Selected[];
}

export function selectionOf(
  schema: GraphQLSchema,
  document: DocumentNode,
  operation: OperationDefinitionNode,
  variables: Args,
): Selected[] {
  const { Kind, getArgumentValues, getNamedType, isInterfaceType, isObjectType } = library();
  const fragments = document.definitions.filter((each) => each.kind === Kind.FRAGMENT_DEFINITION);
  const within = (parent: GraphQLNamedType | null | undefined, set: SelectionSetNode | undefined): Selected[] =>
    (set?.selections ?? []).flatMap((node) => {
      if (node.kind !== Kind.FIELD) {
        const fragment =
          node.kind === Kind.INLINE_FRAGMENT ? node : fragments.find(({ name }) => name.value === node.name.value);
        const condition = fragment?.typeCondition?.name.value;
        return within(condition ? schema.getType(condition) : parent, fragment?.selectionSet);
      }
      const name = node.name.value;
      const definition = isObjectType(parent) || isInterfaceType(parent) ? parent.getFields()[name] : undefined;
      const type = getNamedType(definition?.type);
      return {
        parent: parent?.name ?? "",
        name,
        alias: node.alias?.value ?? name,
        type: type?.name ?? "",
        args: definition ? getArgumentValues(definition, node, variables) : {},
        children: within(type, node.selectionSet),
      };
    });
  return within(schema.getRootType(operation.operation), operation.selectionSet);
}
